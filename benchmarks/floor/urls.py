from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import path

from posts.models import Post


@login_required
def page(request: HttpRequest, scene: int) -> HttpResponse:
    posts = Post.objects.filter(scene=scene).defer("text", "plain")[:25]
    return HttpResponse("".join(f"<article>{post.html}</article>" for post in posts))


urlpatterns = [path("<int:scene>/", page)]
