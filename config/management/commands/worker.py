from config.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Run a Celery worker, which acts on deadlines and sends mail."
    # Workers need not know of each other: the database decides who does what.
    arguments = ("worker", "--without-gossip", "--without-mingle", "--without-heartbeat")
