from django.core.mail import EmailMessage
from django.core.mail.backends import console


class ReadableConsoleBackend(console.EmailBackend):
    """Prints a mail as its reader would see it. Django's own prints it encoded, with its HTML."""

    def write_message(self, message: EmailMessage) -> None:
        rule = "-" * 79
        head = f"To: {', '.join(message.to)}\nSubject: {message.subject}"
        self.stream.write(f"{rule}\n{head}\n\n{message.body}\n{rule}\n")
