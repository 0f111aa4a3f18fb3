"""The rows that a table's events write: the ledger's, hands, standings. Begin with `settlement`."""
