"""The manual, installed as `ashledger_manual` for the Help menu."""
