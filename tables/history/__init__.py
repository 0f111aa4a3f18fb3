"""Reading finished hands: lists, statistics, exports and the audit."""
