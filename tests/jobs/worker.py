"""The worker's jobs, run in this process."""

from django.urls import resolve, reverse
from django.utils import timezone

from jobs import queue, running
from jobs.tasks import task_of


def run_jobs():
    while job := queue.claim(timezone.now()):
        running.run(task_of(job))


def job_key(response):
    """Of the job that this answer leads to, if it leads to one."""
    if response.status_code == 302 and response.url.startswith(reverse("jobs:list")):
        return resolve(response.url).kwargs.get("job_key")
    return None


def awaited(client, response):
    """What someone gets who waits for the job that this answer leads to: its file, or else its last page."""
    if (key := job_key(response)) is None:
        return response
    run_jobs()
    file = client.get(reverse("jobs:file", args=[key]))
    return file if file.status_code == 200 else client.get(response.url, follow=True)


def downloaded(client, address):
    return awaited(client, client.get(address))
