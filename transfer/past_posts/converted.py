"""Each row's text, converted, with all that is doubtful in it. It needs no campaign."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from jobs.progress import Progress, unwatched
from posts import markup
from rules.refusals import Refused
from rules.text import fold
from transfer.past_posts.pictures import Pictures, stand_in
from transfer.past_posts.problems import at_row
from transfer.past_posts.rows import PostRow, Sheet
from transfer.past_posts.texts.converting import convert
from transfer.past_posts.texts.pieces import Workbench

# Nobody played on a forum before this year, so an earlier date is a slip or a zero.
FIRST_LIKELY_YEAR = 1990
LONG_GAP = timedelta(days=300)


@dataclass(frozen=True, slots=True)
class PastPost:
    row: PostRow
    # In Candil's markup.
    text: str
    sealed: bool
    passages: tuple[markup.Passage, ...]
    pictures: tuple[str, ...]

    @property
    def lists(self) -> list[str]:
        """Every list of readers that it has."""
        return [*(self.row.found.to or ()), *(one.argument for one in self.passages if one.kind == "private")]


def convert_rows(
    sheet: Sheet,
    verbs: markup.Verbs,
    pictures: Pictures,
    names: Collection[str] = (),
    progress: Progress = unwatched,
    language: str = "",
) -> list[PastPost]:
    """Adds to the sheet's warnings. `names` are the campaign's characters, folded.

    `language` is that of the notes written into posts, if it is not the active one.
    """
    names = {*names, *(fold(row.name) for row in sheet.rows)} - {""}
    past_posts, unknown_codes = [], set[str]()
    for done, row in enumerate(sheet.rows):
        progress(done, len(sheet.rows))
        try:
            past_post = _convert(
                row,
                verbs,
                pictures,
                Workbench(names, unknown_codes=unknown_codes),
                language or translation.get_language(),
            )
        except Refused:
            sheet.warnings.append(at_row(row.found.row, _("its text is too long, so it is left out. Split it in two.")))
        else:
            past_posts.append(past_post)
            sheet.warnings += (at_row(row.found.row, message) for message in _doubts(past_post))
    sheet.warnings += _odd_dates(sheet.rows)
    sheet.warnings += (f"{path.rpartition('/')[2]}: {why}" for path, why in pictures.refused.items())
    if unknown_codes:
        message = _("These codes mean nothing here. What they enclose is kept, for all to read: %(codes)s.")
        sheet.warnings.append(message % {"codes": ", ".join(f"[{code}]" for code in sorted(unknown_codes)[:30])})
    return past_posts


def _convert(row: PostRow, verbs: markup.Verbs, pictures: Pictures, bench: Workbench, language: str) -> PastPost:
    shown = []

    def find_picture(path: str) -> str | None:
        if id := pictures.find(path, row.file):
            shown.append(id)
        return id and stand_in(id)

    bench.find_picture = find_picture
    with translation.override(language):
        text = convert(row.found, verbs, bench)
    return PastPost(row, text.written.text, text.sealed, text.written.passages, tuple(dict.fromkeys(shown)))


def _doubts(past_post: PastPost) -> Iterator[str]:
    if past_post.sealed:
        yield _("a block is unknown or badly closed and may hide a secret, so only you will read this post.")
    if any(passage.kind == "notice" for passage in past_post.passages):
        yield _("nobody rolls to notice a passage, so only you will read it.")


def _odd_dates(rows: list[PostRow]) -> Iterator[str]:
    now = timezone.now() + timedelta(days=1)
    for _place, run in groupby(rows, lambda row: (row.file, row.scene)):
        scene = list(run)
        for at, row in enumerate(scene):
            # The nearest two, which at either end are both on one side.
            start = max(min(at - 1, len(scene) - 3), 0)
            around = [other.moment for other in scene[start : start + 3] if other is not row]
            gaps = [abs(row.moment - moment) for moment in around]
            astray = len(around) == 2 and min(gaps) > LONG_GAP > abs(around[0] - around[1])
            if astray or row.moment > now or row.moment.year < FIRST_LIKELY_YEAR:
                message = _("“%(date)s” is in the future, or far from the dates around it. Check it.")
                yield at_row(row.found.row, message % {"date": str(row.found.date)[:60]})
