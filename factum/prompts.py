"""Prompts for a teller who is stuck. They fit any card, and are model-written."""

from django.utils.translation import gettext_lazy as _

AT_ONCE = 3
PROMPTS = (
    _("A time you were lost"),
    _("A meal that you still think about"),
    _("Something that you got away with"),
    _("A stranger who helped you"),
    _("Your first day somewhere new"),
    _("Something that you believed as a child"),
    _("A plan that went wrong"),
    _("An animal that you once knew"),
    _("A time you were braver than you felt"),
    _("The longest that you ever waited"),
    _("A present that surprised you"),
    _("A night when you did not sleep"),
    _("Something that you made with your hands"),
    _("A time you could not stop laughing"),
    _("A place that is no longer there"),
    _("A journey in bad weather"),
    _("Something that you found by chance"),
    _("A time you were taken for someone else"),
    _("A small thing that you are proud of"),
    _("A rule that you broke"),
    _("A neighbour you will not forget"),
    _("Something that you had to learn twice"),
    _("A time you arrived too late"),
    _("The best thing about one summer"),
)


def prompts_for(number: int) -> list[str]:
    """A few prompts. The next number gives the next few."""
    return [str(PROMPTS[(number * AT_ONCE + offset) % len(PROMPTS)]) for offset in range(AT_ONCE)]
