"""Finding the newest matches by date, for a campaign whose past was imported after play had begun here.

Elsewhere the order of ids is that of dates, and the index can stop at the first page of matches. This reads them all.
"""

from collections.abc import Sequence

from django.db.models import F, Q, QuerySet

from chronicle.search import index
from chronicle.search.matching import matching
from chronicle.search.words import Term
from posts.models import Passage, Post

NEWEST_FIRST = ("-created_at", "-sequence", "-pk")


def from_post(post: Post) -> Q:
    """This post and those that come after it in the results."""
    same_moment = Q(sequence__lt=post.sequence) | Q(sequence=post.sequence, pk__lte=post.pk)
    return Q(created_at__lte=post.created_at) & (Q(created_at__lt=post.created_at) | same_moment)


def newest(
    posts: QuerySet[Post], prose: Q, passages: QuerySet[Passage], terms: Sequence[Term], limit: int
) -> tuple[list[int], list[tuple[int, int]]]:
    """The ids of the posts whose readable `prose` matches, and of post and passage for each matching passage."""
    in_prose = posts.filter(prose)
    if terms:
        # With the bare id, SQLite would try every match on every post.
        in_prose = in_prose.alias(row=F("pk") + 0).filter(row__in=matching(index.POSTS, terms))
        passages = passages.alias(row=F("pk") + 0).filter(row__in=matching(index.PASSAGES, terms))
    else:
        in_prose, passages = in_prose.exclude(plain=""), passages.exclude(plain="")
    with_passages = posts.filter(pk__in=passages.values("post"))
    ids = [
        list(found.order_by(*NEWEST_FIRST).values_list("pk", flat=True)[:limit]) for found in (in_prose, with_passages)
    ]
    return ids[0], list(passages.filter(post__in=ids[1]).values_list("post", "pk"))
