"""From format 3 to format 4. Each subject has a part of its own."""

from app.storage.format4 import hazards, roster, settlements
from app.storage.steps import combined

FORMAT_4 = combined(settlements.PART, hazards.PART, roster.PART)
