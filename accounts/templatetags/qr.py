from functools import lru_cache

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

register = template.Library()


@lru_cache(maxsize=256)
def drawing(link: str) -> SafeString:
    return mark_safe(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3))


@register.simple_tag
def qr(link: str) -> SafeString:
    return format_html(
        '<div class="qr" role="img" aria-label="{}">{}</div>', _("QR code"), drawing(link)
    )
