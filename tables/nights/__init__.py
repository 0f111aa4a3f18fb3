"""Club nights: rounds of drawn tables, points for placing, and a season's league.

`plans` is what admins and members ask for, `rounds` moves a night on, `draw` and `points` are its
arithmetic, and `board`, `league` and `calendar` read it out.
"""
