from django.urls import URLPattern, URLResolver, include, path

from posts.views import (
    builder,
    compose,
    edit,
    help,
    history,
    offers,
    pace,
    pictures,
    pins,
    read,
    reveal,
    scenes,
    tracker,
    unread,
    void,
)

inside_a_scene = [
    path("", read.scene_page, name="scene"),
    path("<int:number>/", read.scene_page, name="page"),
    path("news/", read.news, name="news"),
    path("unread/", unread.first, name="first_unread"),
    path("marker/", unread.mark, name="mark"),
    path("tracker/", tracker.page, name="tracker"),
    path("tracker/posts/", tracker.declaring_posts, name="declaring_posts"),
    path("change/", scenes.change, name="change_scene"),
    path("pin/", pins.change, name="pin"),
    path("pin/<slug:stem>/", pins.picture, name="pin_picture"),
    path("close/", scenes.close, name="close_scene"),
    path("move/", scenes.move, name="move_scene"),
    path("reply/", compose.reply, name="reply"),
    path("pictures/", pictures.upload, name="upload"),
    path("p/<slug:post_key>/", read.permalink, name="post"),
    path("p/<slug:post_key>/edit/", edit.edit, name="edit"),
    path("p/<slug:post_key>/delete/", edit.delete, name="delete"),
    path("p/<slug:post_key>/versions/", edit.versions, name="versions"),
    path("p/<slug:post_key>/quote/", compose.quote, name="quote"),
    path("p/<slug:post_key>/reveal/", reveal.reveal_page, name="reveal"),
    path("p/<slug:post_key>/void/", void.choose, name="void_in_post"),
    path("e/<slug:event_key>/reveal/", reveal.reveal_card, name="reveal_card"),
    path("e/<slug:event_key>/", read.card_link, name="card"),
    path("e/<slug:event_key>/react/", offers.reaction, name="react"),
    path("e/<slug:event_key>/rest/", offers.roll_the_rest, name="roll_the_rest"),
    path("cards/", offers.live_cards, name="live_cards"),
    path("plead/", offers.ask_the_gm, name="plead"),
    path("roll/", builder.build, name="builder"),
    path("suggest/", builder.suggest, name="suggest"),
    path("o/<slug:offer_key>/", offers.take, name="take_offer"),
]

inside_a_campaign: list[URLPattern | URLResolver] = [
    path("", scenes.scene_list, name="scenes"),
    path("scenes/read/", unread.mark_all, name="mark_all"),
    path("scenes/new/", scenes.start, name="start_scene"),
    path("characters/<slug:key>/history/", history.history, name="history"),
    path("pace/", pace.page, name="pace"),
    path("history/", history.house_history, name="house_history"),
    path("void/<slug:event_key>/", void.void, name="void"),
    path("pictures/<slug:key>/", pictures.picture, name="picture"),
    path("help/", help.help_page, name="help"),
    path("characters/<slug:key>/roll/", builder.from_the_sheet, name="roll_trait"),
    path("s/<slug:scene_key>/", include(inside_a_scene)),
]

app_name = "posts"
urlpatterns = [path("c/<slug:campaign_key>/", include(inside_a_campaign))]
