from django.db import models


class FormReceipt(models.Model):
    """The answer to a form, kept for a short time in case the same form is sent again."""

    key = models.CharField(max_length=64, primary_key=True)
    browser = models.CharField(max_length=64, db_index=True)  # a hash of its CSRF cookie
    answer = models.BinaryField(null=True)  # encrypted; None while the form is being handled
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
