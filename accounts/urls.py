from allauth.account import views as allauth
from django.conf import settings
from django.urls import path, re_path
from django.views.generic import TemplateView

from . import views
from .signin import code_views, password_views

# Only the allauth pages that this site uses, and has templates for. Signing out is in
# `clubs`, since it could leave one with no owner.
urlpatterns = [
    path("accounts/login/", password_views.Login.as_view(), name="account_login"),
    path("accounts/signup/", password_views.Signup.as_view(), name="account_signup"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/change/", allauth.password_change, name="account_change_password"),
    path("accounts/password/set/", views.keep_account, name="account_set_password"),
    path(
        "accounts/password/reset/",
        password_views.PasswordReset.as_view()
        if settings.HAS_MAIL
        else TemplateView.as_view(template_name="accounts/no_mail.html"),
        name="account_reset_password",
    ),
    path(
        "accounts/password/reset/done/",
        allauth.password_reset_done,
        name="account_reset_password_done",
    ),
    path(
        "accounts/password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[\w-]+)/$",
        password_views.PasswordResetFromKey.as_view(),
        name="account_reset_password_from_key",
    ),
    path("me/", views.profile, name="profile"),
    path("me/face/", views.change_face, name="change_face"),
    path("me/keep/", views.keep_account, name="keep_account"),
    path("me/delete/", views.delete_account, name="delete_account"),
    path("me/another-device/", code_views.another_device, name="another_device"),
    path("played-before/", code_views.played_before, name="played_before"),
    path("me/switch/", code_views.switch_person, name="switch_person"),
    path("d/<slug:code>/", code_views.use_code, name="use_code"),
    path("language/", views.switch_language, name="language"),
    path("friends/", views.friend_list, name="friends"),
    path("friends/<int:friendship_id>/", views.answer_friend, name="answer_friend"),
]
