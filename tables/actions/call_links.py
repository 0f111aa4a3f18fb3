"""The link to a voice call, taken out of whatever its app gave someone to paste."""

import re
import unicodedata
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

from common.errors import Refused
from common.text import without_marks
from tables.models.room import LINK_LENGTH

INVITATION_LENGTH = 4000
_CALL = re.compile(
    r"(meeting\.tencent\.com|voovmeeting\.com)/(dm|dw|p|s)/"
    r"|([a-z0-9-]+\.)?zoom\.(us|com|com\.cn)/(j|my|w)/"
    r"|(call|chat)\.whatsapp\.com/"
    r"|discord\.gg/|discord\.com/(invite|channels)/"
    r"|meet\.google\.com/|teams\.(microsoft|live)\.com/(l/meetup-join|meet)/",
    re.IGNORECASE,
)
"""An invitation may also link to help or to a download, so these are preferred to its first."""
# In Chinese no space follows a link, so it ends at the first character that no address holds.
_WORD = re.compile(r"[A-Za-z0-9\-._~:/?#@!$&*+,;=%]+")
_HTTPS = re.compile("https://", re.IGNORECASE)


def find(invitation: str) -> str:
    if len(invitation) > INVITATION_LENGTH:
        raise Refused("Use at most %(most)s characters.", most=INVITATION_LENGTH)
    text = without_marks(invitation)
    if not _HTTPS.search(text):  # It may have been typed in full-width letters.
        text = unicodedata.normalize("NFKC", text)
    found = [address for word in _WORD.findall(text) if (address := _address_in(word))]
    link = "https://" + next(filter(_CALL.match, found), found[0] if found else "")
    if len(link) > LINK_LENGTH:
        raise Refused("That link is too long.")
    if not _is_sound(link):
        raise Refused("Paste the call's invitation, or its link, which begins with https://.")
    return link


def _address_in(word: str) -> str:
    """The link in a word without its scheme, or "". A known app's link may lack the scheme."""
    *before, address = _HTTPS.split(word.rstrip(".,;:!?*"), maxsplit=1)
    return address if before or _CALL.match(address) else ""


def _is_sound(link: str) -> bool:
    """Whether it is a valid https link with no `name@`, which passes one site off as another."""
    try:
        URLValidator(["https"])(link)
    except ValidationError:
        return False
    return "@" not in urlsplit(link).netloc
