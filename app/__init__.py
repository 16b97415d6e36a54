"""Ashledger, an offline Necromunda campaign manager."""

VERSION = "0.1.0"
