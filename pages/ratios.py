"""What tells two words apart?"""

from ui.features.ratios import probe_words
from ui.frame import sections
from ui.frame.sections import Section

sections.show("What tells two words apart?", {"ratios": Section("Ratios", probe_words.show)})
