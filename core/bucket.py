"""S3-compatible storage, for a site whose machines share no disk."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import IO, Any, cast

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.conf import settings
from django.core.files import File
from django.core.files.storage import storages
from django.http import FileResponse
from storages.backends.s3 import S3Storage

from core.files import BucketError, StoredFile

CLIENT = Config(
    # A request that waits for the bucket holds one of the server's threads.
    connect_timeout=3,
    read_timeout=15,
    retries={"mode": "standard", "total_max_attempts": 2},
    s3={"addressing_style": "path"},
    # Not every service knows Amazon's newer checksums.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)
# A larger file is fetched to a temporary one.
LARGEST_IN_MEMORY = 5 * 2**20


@contextmanager
def _os_errors() -> Iterator[None]:
    """Callers expect the errors that a disk raises."""
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        if isinstance(error, ClientError) and error.response["Error"]["Code"] in (
            "NoSuchKey",
            str(HTTPStatus.NOT_FOUND),
        ):
            raise FileNotFoundError(str(error)) from error
        raise BucketError(f"the bucket failed: {error}") from error


class Storage(S3Storage):
    def __init__(self, **options: Any) -> None:
        super().__init__(client_config=CLIENT, max_memory_size=LARGEST_IN_MEMORY, **options)

    @_os_errors()
    def open(self, name: str, mode: str = "rb") -> Any:
        # The second call fetches it, which would otherwise happen, and fail, at the first read.
        return super().open(name, mode).open()

    @_os_errors()
    def save(self, name: str, content: IO[Any], max_length: int | None = None) -> Any:
        return super().save(name, content, max_length)

    @_os_errors()
    def exists(self, name: str) -> Any:
        return super().exists(name)

    @_os_errors()
    def listdir(self, name: str) -> Any:
        return super().listdir(name)

    @_os_errors()
    def delete(self, name: str) -> None:
        super().delete(name)


class Bucket:
    """The `Files` of a site with a bucket."""

    def __init__(self) -> None:
        self.storage = cast(Storage, storages["bucket"])

    def save(self, path: Path, content: "File[Any]") -> None:
        self.storage.save(self._name(path), content)

    def publish(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                self.save(path, File(file))
        finally:
            path.unlink(missing_ok=True)

    def open(self, path: Path) -> IO[bytes]:
        return cast(IO[bytes], self.storage.open(self._name(path)).file)

    @_os_errors()
    def download(self, path: Path, name: str, content_type: str) -> FileResponse:
        """Passed on as it arrives, since a backup may be larger than this machine's disk."""
        found = self.storage.bucket.Object(self._key(path)).get()
        headers = {"Content-Length": found["ContentLength"]}
        return FileResponse(
            found["Body"], as_attachment=True, filename=name, content_type=content_type, headers=headers
        )

    def exists(self, path: Path) -> bool:
        return bool(self.storage.exists(self._name(path)))

    def under(self, folder: Path) -> Iterator[StoredFile]:
        prefix = f"{self._key(folder)}/"
        with _os_errors():
            for one in self.storage.bucket.objects.filter(Prefix=prefix):
                # Some services list folders too.
                if not one.key.endswith("/"):
                    yield StoredFile(folder / one.key.removeprefix(prefix), one.size, one.last_modified)

    def delete(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        self.storage.delete(self._name(path))

    def delete_folder(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        with suppress(BucketError):
            for file in list(self.under(folder)):
                self.delete(file.path)

    def _name(self, path: Path) -> str:
        return path.relative_to(settings.DATA_DIR).as_posix()

    def _key(self, path: Path) -> str:
        return f"{self.storage.location}/{self._name(path)}".lstrip("/")
