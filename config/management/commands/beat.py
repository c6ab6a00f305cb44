from config.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Run Celery beat, which tells the workers when to look for deadlines and mail."
    arguments = ("beat",)
