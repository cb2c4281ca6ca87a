"""A game for the card table in `web/table/`, and the one page that holds both."""

from fishbook._export.page import page
from fishbook._export.parcel import parcel

__all__ = ["page", "parcel"]
