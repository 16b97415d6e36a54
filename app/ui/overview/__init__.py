"""The home screen: the campaign at a glance."""
