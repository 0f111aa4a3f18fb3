from tests.support.pages import Browser


def test_a_mistake_keeps_the_nickname_and_the_new_password(world):
    long = "x" * 17
    assert (
        Browser().fill("/", "nickname", nickname=long).form("nickname").fields["nickname"] == long
    )
    page = Browser(world.ann).fill("/me/", nickname=long)
    assert page.form().fields["nickname"] == long
    page = Browser().fill("/accounts/signup/", username="ann", password1="another horse")
    assert page.form().fields["password1"] == "another horse"
