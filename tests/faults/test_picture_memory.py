"""The memory that pictures take, as Linux counts it, in a real server and in the processes that it starts."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import pytest
import pyvips
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.faults.servers import Device
from tests.table import Table

pytestmark = [pytest.mark.faults, pytest.mark.sqlite]


def flat(width, height, bands):
    return (pyvips.Image.black(width, height, bands=bands) + 100).cast("uchar").copy(interpretation="srgb")


def megabytes(pid):
    """Of a process and its children, with each page that they share counted once."""
    total = 0
    with suppress(OSError, IndexError):
        total += int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            # Until it runs its own program, a child shows its parent's memory.
            pids = children.read_text().split()
            total += sum(megabytes(child) for child in pids if "picture" in Path(f"/proc/{child}/cmdline").read_text())
    return total


def test_many_large_pictures_at_once_fit_in_300_megabytes(serve):
    table, sites = Table(), [serve(), serve()]
    ana = Device(table.user("Ana"))
    png = flat(6000, 4000, 4).pngsave_buffer(compression=1)
    pictures = [
        (flat(8000, 8000, 4).webpsave_buffer(effort=0), 200),
        (Path(__file__).with_name("48-megapixels.heic").read_bytes(), 200),
        *[(png, 200)] * 3,
        (flat(6000, 4000, 3).jpegsave_buffer(interlace=True, subsample_mode="off"), 200),
        (flat(8000, 8000, 3).jpegsave_buffer(interlace=True, subsample_mode="off"), 400),
        (flat(200_000, 300, 4).pngsave_buffer(compression=1), 400),
    ]

    def send(number):
        form = encode_multipart(BOUNDARY, {"picture": SimpleUploadedFile("mapa", pictures[number][0])})
        site, headers = sites[number % 2], {"Content-Type": MULTIPART_CONTENT}
        # As the composer does, when another picture of hers is in line.
        for _ in range(120):
            if (answer := ana.send(site, "POST", table.url("upload"), form, headers)).status != 429:
                break
            time.sleep(0.5)
        return answer

    def in_use():
        return sum(megabytes(site.process.pid) for site in sites)

    for site in sites:
        assert ana.get(site, table.url("scene")).status == 200
    peak = before = in_use()
    with ThreadPoolExecutor(len(pictures)) as pool:
        sent = [pool.submit(send, number) for number in range(len(pictures))]
        while wait(sent, timeout=0.02).not_done:
            peak = max(peak, in_use())
    print(f"Two servers: {before:.0f} MB at rest, {peak:.0f} MB at most, {in_use():.0f} MB afterwards")
    assert [one.result().status for one in sent] == [status for _content, status in pictures]
    assert 100 < peak - before < 300
