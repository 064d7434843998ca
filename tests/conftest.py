import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

import antecede

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ENGINES = ["neural", "maxent", "cocktail", "rules"]


@cache
def resolver_for(engine="neural", **options):
    return antecede.Resolver(engine=engine, **options)


@pytest.fixture(params=ENGINES)
def resolver(request):
    return resolver_for(request.param)


@pytest.fixture
def data():
    """The corpora and the reference scorers' test files, which are not part of the project."""
    if "ANTECEDE_DATA" not in os.environ:
        pytest.skip("ANTECEDE_DATA is not set")
    return Path(os.environ["ANTECEDE_DATA"])
