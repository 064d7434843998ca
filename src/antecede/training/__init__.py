"""Training and export. Nothing at inference imports this package."""

from importlib.util import find_spec

from antecede.errors import MissingExtraError

# They are only looked for, since the processes that prepare training data should not load them.
if not all(map(find_spec, ("scipy", "sklearn"))):
    raise MissingExtraError(
        'fitting a model needs SciPy and scikit-learn, which are not in the base install: run pip install ".[fit]" '
        'in a clone of Antecede, or pip install ".[train]" to train the neural engine too'
    )
