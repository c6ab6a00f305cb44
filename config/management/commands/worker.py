from config.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Run a Celery worker, which acts on deadlines and sends mail."
    program = "worker"
