"""Is the model learning?"""

from ui.features.train import training_panel
from ui.frame import sections
from ui.frame.sections import Section

sections.show("Is the model learning?", {"train": Section("Train", training_panel.show)})
