"""Every status of the output tables, in words."""

from collections.abc import Iterable

from markupsafe import Markup

from netwake.report.text import names, say

WORDS = {
    "ok": "no problem was found",
    # Experiments
    "no_members": "no member counts in the experiment",
    "too_many_variants": "there are too many variants to compare",
    "control_unknown": "no variant is known to be the control",
    "single_variant": "there is one variant and nothing to compare it with",
    "empty_arm": "an arm has no measured member",
    "split_cluster": "a cluster has members in two variants",
    "too_few_clusters": "there are too few clusters for a test",
    "too_few_members": "there are too few members for a test",
    "split_mismatch": "the sizes of the arms do not fit the expected split",
    "history_not_read": "the experiment began before the history that was read",
    "partial_logs": "a log misses the experiment's first or last days, which count as no activity",
    "short_look_back": "the logs hold under 14 earlier days, so CUPED removes less noise",
    "too_many_results": "variants, metrics, segments and days make too many rows",
    "skewed": "the values are very skewed, so the test pools the variance of both arms",
    "zero_baseline": "the control's mean is zero, so there is no lift",
    "negative_baseline": "the control's mean is negative, so there is no lift",
    "noisy_baseline": "the control's mean might be zero, so the lift has no interval",
    "no_earlier_value": "there is no earlier value to adjust for",
    "no_variance": "the values do not vary, so there is no test",
    "zero_denominator": "the ratio's denominator is zero",
    "unknown_name": "the metric is defined on a name that is not in the data",
    "too_large": "a value is too large to work with",
    # Validations
    "no_credit_lost": "the treated arm lost no clear credit, so perhaps nothing was withheld",
    "missing_experiment": "the design names no actor experiment",
    "unknown_experiment": "it names an experiment that is not in the data",
    "same_experiment": "it names the same experiment on both sides",
    "unknown_product": "it names a product that sent no notification",
    "several_treatments": "the experiment has more than one treated arm",
    # Inequality
    "binary_metric": "the metric is yes or no, so the index only restates the mean",
    "all_zero": "every value is zero",
    "negative_values": "some values are negative, so there is no index",
    "zeros_at_high_epsilon": "at this aversion to inequality one zero makes the index 1",
    "too_rare": "too few members have a value above zero for a test",
    "ratio_metric": "a ratio has no value per member to compare",
    "others_not_measured": "members outside the experiment are not measured",
    # Interference
    "misleading": "comparing members misses an effect that passes through connections",
    "small_spillover": "there is some spillover, under a tenth of the direct effect",
    "nothing_to_test": "there is no metric or variant to test",
    "few_sources": "a few members' arms decide everyone's exposure, so the interval is rough",
    "start_unknown": "the experiment's start is unknown, so before and after cannot be told apart",
    "downstream_effect": "a downstream metric moved, so the effect reaches other members",
    "no_graph": "there are no connections in the data",
    "no_connections": "no measured member has a connection",
    "no_share_variation": "the treated share of connections varies too little",
    "randomized_by_cluster": "whole clusters were randomized, so spillover is not measured apart",
    "few_clusters": "there are few clusters, so a test will be weak",
    # Diversity
    "few_members": "few members are behind the figure",
    "no_complete_week": "the sessions cover no whole week from Monday to Sunday",
    "no_listed_degree": "no member has about as many connections as a curve is drawn for",
    "constant_measure": "the measure does not vary",
    "constant_outcome": "the outcome does not vary",
    # Ties
    "fragile": "the permutation test and the interval disagree, so this is no finding",
    "few_ties": "under ten pairs have this tie",
    "one_member": "one member's pairs carry the whole term",
    "not_tested": "it was not tested",
    "constant": "it does not vary, so it was left out",
    "collinear": "it repeats other terms, so it was left out",
    "perfect_fit": "the model fits exactly, so there is no test",
    "no_later_ties": "there are no ties in the later period",
    "no_earlier_ties": "there are no ties in the earlier period",
    "too_many_members": "there are too many members to fit",
    "too_many_ties": "there are too many ties to fit",
    "too_many_attributes": "there are too many attributes to fit",
    # Retention
    "no_placebo": "no placebo check could be made",
    "failed_placebo": "it shows an effect before the rise too, so the estimate is biased",
    "no_clear_effect": "there is no clear effect",
    "negative_effect": "the effect is negative",
    "close_to_placebo": "the effect is not clearly above its placebo",
    "too_few_weeks": "there are too few complete weeks",
    "too_few_treated": "it rose for too few members",
    "too_few_controls": "there are too few members to compare with",
    "too_few_examples": "there are too few examples",
    "no_overlap": "too few other members resemble those for whom it rose",
    "one_class": "every member has the same outcome",
    "not_a_number": "it is a category, which cannot rise",
    "min_change_not_positive": "its min_change is not above zero",
    "unknown_feature": "the feature is not in the data",
    # Adoption
    "not_converged": "the fit did not converge, so its figures may be off",
    "no_edges": "no tie is as strong as the threshold",
    "one_class_in_test": "the test members are all adopters or all non-adopters",
    # Input issues
    "missing_value": "a required value is missing",
    "repeated_key": "the key repeats, and the earliest row was kept",
    "self_loop": "a member is linked to themselves",
    "ends_before_start": "it ends before it starts",
    "unparsable_value": "a value could not be read",
    "response_without_query": "the response's thread has no query",
    "stray_time": "the time lies weeks after the rest",
    "empty_amount": "kept, but without the value or weight that like rows have",
    "two_spellings": "kept, but as two events whose names differ only in letter case",
    "unknown_file": "the file belongs to no input",
}


def words(status: str) -> str:
    """A status from a newer package than this library is shown as it is spelt."""
    return WORDS.get(status, status.replace("_", " "))


def sentence(status: str) -> str:
    phrase = words(status)
    return f"{phrase[:1].upper()}{phrase[1:]}."


def notes(statuses: Iterable[tuple[str, str]]) -> list[Markup]:
    """One note for each status other than ok, from pairs of a name and its status."""
    named: dict[str, dict[str, None]] = {}
    for name, status in statuses:
        if status != "ok":
            named.setdefault(status, {})[name] = None
    return [say("{}: {}.", names(list(found), 8), words(status)) for status, found in named.items()]
