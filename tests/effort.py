"""How hard a property is tried."""

from hypothesis import given, settings
from hypothesis import strategies as st

import wordgrid as wg


def tried(times):
    """Settings for so many times the profile's number of examples, which may be a fraction."""
    return settings(max_examples=max(round(times * settings().max_examples), 5))


def given_mostly_answered(share, *strategies, refusal=wg.InputError, times=4):
    """Like `given`, for a test whose input may be refused. At least `share` of it must not be."""

    def decorate(test):
        def run():
            answered = []

            @tried(times)
            @given(st.tuples(*strategies))
            def try_one(arguments):
                try:
                    test(*arguments)
                except refusal:
                    answered.append(False)
                else:
                    answered.append(True)

            try_one()
            assert sum(answered) >= share * len(answered)

        return run

    return decorate
