"""What is being minimised, and what does one step do?"""

from ui.features.objective import claim, derivation, dimension, one_step, weights
from ui.features.objective.of_the_model import need_sentences, taking_apart
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "What is being minimised?",
    {
        "steps": Section("From ratios to a loss", taking_apart(derivation.show)),
        "claim": Section("Does it hold?", taking_apart(claim.show)),
        "weights": Section("Which cells count?", taking_apart(weights.show)),
        "step": Section("One step", taking_apart(one_step.show)),
        "dimension": Section("More dimensions", dimension.show),
    },
    above=need_sentences,
)
