"""What does training try to achieve, and what does one step do?"""

from ui.features.objective import (
    dimension_experiment,
    gradient_step_section,
    loss_derivation,
    ratio_fit_section,
    weighting_function,
)
from ui.features.objective.model_requirements import with_glove_run
from ui.frame import sections
from ui.frame.sections import Section
from ui.frame.view import View

sections.show(
    "What does training try to achieve?",
    {
        "steps": Section("From ratios to a loss", with_glove_run(loss_derivation.show)),
        "claim": Section("Do the vectors fit?", with_glove_run(ratio_fit_section.show)),
        "weights": Section("Which counts matter most?", with_glove_run(weighting_function.show)),
        "step": Section("One training step", with_glove_run(gradient_step_section.show)),
        "dimension": Section("More dimensions", dimension_experiment.show),
    },
    above=View.require_text,
)
