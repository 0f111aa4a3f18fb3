"""Throwaway servers, browsers and scripted players, for the tools and the tests alike.

Begin with `processes`.
"""
