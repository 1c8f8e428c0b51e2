"""What to call each setting in which GloVe for small texts departs from the paper."""

DEPARTURES = {
    "zero_weight": (
        "Fit the zero cells",
        "Pairs that never met count too, with this mean weight. It pushes unrelated words apart.",
    ),
    "smoothing": (
        "Smooth the counts",
        "Each cell gains this many times its chance count. Without it, zero cells are left out.",
    ),
    "fixed_biases": (
        "Fix the biases",
        "The biases are set from how frequent the words are, not learnt.",
    ),
    "ridge": (
        "Keep vectors short",
        "A penalty on length stops a rare word from fitting its few counts too closely.",
    ),
    "balance": (
        "Balance the two vectors",
        "Centre and context vectors are put on the same axes and scale before they are added.",
    ),
    "emphasis": (
        "Stress the main directions",
        "The strongest directions of the result are stretched, which helps analogies.",
    ),
    "centred": (
        "Subtract the mean",
        "What all the vectors share is removed, so that cosines show what differs.",
    ),
}
