"""The constants of the default judgment method, by stage.

They were chosen by hand, on folds of the training cases and on the validation cases of the corpora
in docs/judgment.md. They are not options: a stored model relies on those that prediction uses.
"""

from typing import Any, ClassVar

Boosting = dict[str, Any]  # keywords of `fit_trees`, most of them LightGBM's


class Training:
    folds = 5  # each stage learns from the out-of-fold outputs of the stages before it
    min_cases = 2 * folds
    max_copies = 5  # if most cases have more look-alikes, they were written from a few templates
    # An n-gram must occur in at least one case of this many, which bounds the model's size.
    cases_per_ngram = 10_000


class ChargeSvm:
    longest_ngram = 2  # characters; triples added nothing
    cost = 2.0  # the SVM's C


class OwnActs:
    # Of the clauses that set one defendant apart, beside 1 for all the facts. Clauses with this few
    # n-grams get half of it.
    weight, few_ngrams = 0.8, 30


class Calibration:
    candidates = 6  # labels for each case; the true one is next to never further down
    # With few cases the weights stay near these, under which the SVM's score decides.
    prior: ClassVar = {"score": 2.0, "score lead": 2.0}
    l2_penalty = 1.0
    least_probability = 1e-6  # added before a logarithm, since the descriptions can be too certain
    description_in_ranking = 0.05  # of that logarithm, beside the score, in choosing candidates
    softmax_scale = 5  # SVM scores lie within about -1 and 1, too close together for a softmax
    # Trees with large leaves, since they only correct the logistic regression.
    boosting: ClassVar[Boosting] = {
        **{"objective": "binary", "rounds": 120, "depth": 5, "learning_rate": 0.06},
        **{"min_data_in_leaf": 100, "lambda_l2": 10, "max_bin": 63},
    }


class Decision:
    further_label = 0.4  # a second charge or article is asserted from here: about half of the F1
    # Charges from this probability are compared by the law. One whose threshold the facts miss, or
    # whose amount formal facts do not even state, keeps this share of its probability.
    compared, below_threshold, unstated = 0.05, 0.1, 0.3
    by_office = 0.8  # of a private offence's probability that a public post gives the public one
    by_conversion = 0.9  # likewise, where the facts meet a provision that makes it another offence
    special_offence = 4.0  # odds for one carved out within an article: it prevails where both fit
    min_citation_share = 0.05  # an article that fewer of a charge's cases cite is a recording slip
    runners_up, min_runner_up = 3, 0.005  # as many as a reader can weigh
    # A runner-up from the first probability is asked about, if one episode gives it the second.
    asked, in_an_episode = 0.01, 0.8
    episode_worth_reading = 0.3  # by its bare text, which is nearly always within 0.1 of that
    ranked = 6  # labels that are looked at: enough for three asserted ones and the runners-up


class Novelty:
    # The logit of a known offence. Held-out charges and known ones were traded against each other
    # by hand; fitting these to each corpus did no better.
    bias, score_weight = 4.0, 2.5
    later_bias = 2.5  # for facts after the training cases end, which say less of what is rare then
    floor = 1e-4  # added to a probability, since the descriptions can be too certain
    convicted_otherwise = 0.15  # how often a court puts a known charge in an unknown one's place


class Network:
    shares = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)  # tried as its weight in the blend
    max_stopping_cases = 3000  # enough for early stopping, and quick to score after each epoch


class Priors:
    # Each charge starts with this many imaginary cases, spread over its statutory range as all
    # sentences are. Quantiles settle with fewer cases than a whole distribution does.
    cases_for_quantiles, cases_for_distribution = 4, 30
    # Their relative weight outside the range: mitigation is common, and recording slips occur.
    below_minimum, above_maximum = 0.1, 0.01


class Additive:
    segments = 16  # of the piecewise-linear curve from a log amount to log months
    smoothing = 0.25  # of the absolute error near zero, in log months, so that it has a gradient
    # Errors beyond this weigh less and less. The largest amounts are the likeliest to be misread
    # (a loan that was promised, for the fee that was taken), and would flatten the curve.
    outlier = 0.3
    # Penalties on a charge's weights for differing from the shared ones. The first is low, since
    # a few grave cases must be able to set a slope; circumstances act alike for all charges.
    slope_penalty, intercept_penalty, circumstance_penalty = 1.0, 8.0, 30.0
    huber_delta = 0.1  # larger differences are penalised only linearly, since some are real
    curvature_penalty = 20.0  # on the change of slope between segments, most of which are sparse
    case_weight = 0.7  # of a case's error against those penalties


class TextRegression:
    longest_ngram = 3  # characters; here triples do help
    cost = 1.2  # the ridge's C
    max_residual = 0.7  # log months; larger errors mostly come from facts that the text omits
    # One more ridge for each of these months learns whether the term exceeds it.
    thresholds = (0, 6, 9, 12, 24, 35, 36, 60, 119, 300)
    scatter = 0.33  # of terms around the additive estimate, in log months


class SentenceTrees:
    # Huber's loss stands in for the absolute error, which LightGBM cannot constrain.
    boosting: ClassVar[Boosting] = {
        **{"objective": "huber", "alpha": 0.2, "depth": 5, "learning_rate": 0.08, "max_bin": 63},
        **{"feature_fraction": 0.4, "bagging_fraction": 0.7, "bagging_freq": 1},
        "monotone_constraints_method": "intermediate",
    }
    rounds = 200
    cases_in_leaf = (3, 20)  # a fiftieth of the cases within these, so that small corpora split


class Distribution:
    # Months at which courts' sentences bunch: round terms, and the limits of statutory tiers.
    thresholds = (0, 3, 5, 6, 9, 11, 12, 24, 35, 36, 60, 83, 84, 119, 120, 179, 300)
    # The estimate itself is an input too, in ramps from these log months. Without them, a charge's
    # usual sentences would hold back a grave case of it.
    ramp_starts, ramp_width = (0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 4.5, 5.0), 0.5
    # Inputs are scaled by these, which weakens the penalty on their weights.
    ramp_scale, charge_scale = 5, 3
    smoothing = 0.15  # of the distance from the estimate near zero, in log months
    l2_penalty, step_penalty = 10.0, 60.0  # steps are many, so they are held more firmly
    max_cases = 30_000  # more only slow the fit
    coverage = 0.805  # a little above the promised 80%, for the cases that get no answer
    optimism = 1.6  # intervals cover their own n cases better than new ones, by this over √n
    # The point estimate earns this for the right class of term, beside up to 1 for closeness in
    # months. A rare class earns more, by this power of its rarity, or it would never be chosen.
    class_reward, rarity_power = 0.9, 0.45


class Mitigation:
    # The weights of `mitigation.COLUMNS` for a model that was trained without them. With few cases
    # the weights stay near these.
    prior, l2_penalty = (0.1, 1.0, -0.07), 5.0
    # A larger share says that the model has few cases in this tier, not that courts leave it.
    max_share = 0.45


class FromLaw:
    # Without training cases, sentences lie around the guidelines' figure by a Laplace distribution
    # of this scale in log months, and an interval leaves out this much on either side.
    scale, tail = 0.7, 0.075
    further_charges = 0.7  # of a lesser charge's sentence that courts add to the gravest one's


class Asking:
    # A layperson can say more, and so is asked to while the charge is likelier wrong than right, or
    # while it is not quite clear that the matter is criminal at all.
    min_charge, min_criminal = 0.5, 0.8
    min_charge_if_formal = 0.35  # for shorter formal facts, such as a fragment with no conduct
    full_account = 60  # characters from which formal facts are taken to be all that there is


class Plea:
    followed = 0.95  # how often a court gives an agreed recommendation (刑事诉讼法, article 201)
    tail = 0.1  # of an 80% interval; the one that a model learnt allows for its own mistakes


class ProbationSvm:
    longest_ngram, cost = 3, 1.0
    flag_scale = 0.1  # of a circumstance or a province, beside n-grams of unit length in all
    l2_penalty = 5.0  # on the part of a circumstance's effect that its words carry


class ProbationTrees:
    min_of_each = 10  # suspended and unsuspended sentences; with fewer, nothing is learnt
    min_charge_cases = 3  # with fewer, the other charges' practice would stand in for its own
    # An intercept and the weights of the SVM's score and of the term, for a corpus of few cases.
    prior, l2_penalty = (0.0, 2.0, 0.0), 1.0
    recommended = 2.0  # the logit that the prosecution's recommendation adds, likewise
    boosting: ClassVar[Boosting] = {
        **{"objective": "binary", "rounds": 80, "depth": 4, "learning_rate": 0.05, "max_bin": 63},
        **{"min_data_in_leaf": 30, "lambda_l2": 10, "feature_fraction": 0.6},
    }


class PenaltyKinds:
    min_cases = 20  # with fewer that record the kind of penalty, it gets no probability
    prior_cases = 4  # each charge starts with this many, divided as all charges' cases are


class Fines:
    min_cases = 20  # with fewer recorded fines, none is predicted
    min_charge_cases, min_charge_share = 3, 0.1  # from which a fine is usual for a charge
    # Huber's loss, since recorded fines have many outliers.
    boosting: ClassVar[Boosting] = {
        **{"objective": "huber", "alpha": 0.5, "rounds": 100, "depth": 4},
        **{"learning_rate": 0.15, "feature_fraction": 0.4},
    }


class Comparing:
    shortlist = 40  # cases by wording, and as many by amount; each takes half a millisecond to read
    remembered = 20_000  # cases that were read
    spread = 20  # cases, enough for quartiles
    settled_tier = 0.6  # the weight from which a possible tier counts as the case's
    # Twice the amount counts about as much as one circumstance that differs.
    amount_power, per_circumstance = 0.25, 0.85
    # These move the sentence furthest, or decide probation.
    weights: ClassVar = dict.fromkeys(
        ("attempt", "preparation", "discontinuation", "accessory", "minor", "recidivism"), 3
    ) | dict.fromkeys(("surrender", "forgiveness", "recent_release", "death"), 2)


class Abstention:
    min_characters = 6  # different Chinese ones besides legal formulas; fewer tell no conduct
    min_beside_amount = 3  # a verb and the amount's unit tell one: 骗得3000元
    max_kana = 0.15  # of a text's opening: a Japanese brand name stays below it


class Warnings:
    uncertain = 0.5  # the charge is then likelier wrong than right
    few_cases = 30  # below this, a charge's intervals cover clearly less than 80%
    min_stated = 0.5  # an amount matters for a charge if this share of its cases state one
