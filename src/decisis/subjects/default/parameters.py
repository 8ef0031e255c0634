"""The constants of the default method. They are not user options.

They were chosen by hand on the training and validation files of the benchmark corpora.
benchmarks/ablation_subjects.py measures what each stage is worth.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Parameters:
    # The text vector.
    max_words: int = 250_000  # only the commonest words and pairs are kept, to bound memory
    max_words_per_document: int = 10  # a larger corpus has rarer labels, with rarer words
    max_character_grams: int = 50_000  # openings are short, so there are fewer to keep
    max_reference_words: int = 2500  # later law references add no accuracy and are slow to find
    early_word_boost: float = 1.5  # a decision names its subject early: the first word counts 2.5×
    word_boost_halves_at: int = 50  # words; about a title and a first sentence
    gram_weight_halves_at: int = 100  # characters; about a title
    opening_share: float = 0.25  # of the vector's squared length; the opening only supplements

    # Cross-validation. One less than a power of two, so that with the final model the folds fill
    # a SIMD batch.
    folds: int = 3
    small_corpus_folds: int = 7  # a rare label cannot spare a third of its examples
    small_corpus: int = 2000  # documents; below this the extra folds take little time

    # Feature selection.
    features_per_label: int = 20_000  # the paper's number (3.3)
    shared_features: int = 60_000  # of all labels together; this bounds the model file
    shared_features_per_label: int = 500  # more labels need more
    top_features: int = 20  # a label's importances are relative to these, so labels are comparable

    # The base scorers.
    own_importance_share: float = 0.5  # the rest is all labels', which steadies a rare label's
    svm_cost: float = 0.3  # scikit-learn's C; low, as there are far more features than documents
    class_weight_power: float = 0.5  # halfway from no class weights (0) to "balanced" (1)
    svm_epochs: int = 4  # the stacking makes up for an SVM that has not quite converged
    name_smoothing: float = 0.002  # keeps a name's rarest word from outweighing the others
    name_scale: float = 0.1  # brings the name's scores to the range of the SVM's

    # Labels beyond the commonest have sparse weights, and are scored only where shortlisted.
    common_labels: int = 80  # each costs a pass over the corpus, and 0.2 MB of dense weights
    shortlist: int = 32  # for each document; later candidates are next to never given
    min_rare_examples: int = 2  # with one, an SVM has nothing to be cross-validated on
    rare_features: int = 1000  # of one label; this bounds the model file
    rare_negatives: int = 60  # and two for each example: the shortlist's likeliest mistakes
    rare_svm_cost: float = 1.0  # higher than a common label's, as it has fewer features and rows

    # The latent space.
    min_unlabelled: float = 0.5  # for each labelled document; fewer do not repay learning it
    latent_features: int = 30_000  # the commonest; rare words hardly affect the leading directions
    latent_dimensions: int = 256  # half as many lose rare subjects, and more add little
    latent_documents: int = 10_000  # a sample of so many gives the same directions
    latent_passes: int = 2  # of the power iteration
    ridge_l2: float = 0.7  # an example moves an identical document over halfway to its labels
    ridge_intercept: float = 0.25  # a constant input, by which a label's frequency is learnt

    # The prior, from the labels' descriptions.
    note_weight: float = 0.5  # against the name's 1; a scope note also says what does not belong
    neighbour_weight: float = 0.5  # of each broader and narrower term, against the label's own
    prior_word_share: float = 0.35  # of the score; the rest is the cosine in the latent space
    prior_centring: float = 0.5  # a high mean score is half a common label, half common words
    undescribed_score: float = -3.0  # a label with no known word must not take what is left over
    feedback_sharpness: float = 3.0  # the feedback learns from little but each text's best label
    feedback_l2: float = 3.0  # heavier than for real examples, as these are guesses
    feedback_weight: float = 4.0  # standard deviations that a sure match adds
    prior_sharpness: float = 0.8  # logits for each standard deviation of the scores
    min_best_share: float = 0.3  # of the median document, which has up to three subjects
    good_share: float = 0.03  # a smaller one is a poor match
    max_descendants: int = 50  # a label with more collects the poor matches of only so many
    prior_draws: float = 2.5  # with repeats, which leaves a decision one or two subjects
    tempering_l2: float = 10.0  # it takes about ten documents to overrule the descriptions
    max_prior: float = 0.95  # a name is never proof

    # Stacking.
    ridge_prior: float = 5.0  # logits for each unit of the ridge's estimate
    # With a prior, the SVMs start from no weight and have half of theirs at so many documents.
    svm_prior_halves_at: int = 200
    prior_stacking_l2: float = 3.0  # heavier, since the prior is good without any example
    early_size_l2: float = 100.0  # among few documents, a label's number of examples says little
    svm_prior: float = 4.0  # a tiny corpus keeps this weight, at which a margin of 1 is 98%
    stacking_l2: float = 1.0  # light, since all labels share these few weights
    typical_log_examples: float = 3.0  # the prior describes a label of about 20 examples

    # Calibration.
    calibrator_l2: float = 5.0  # a small corpus keeps its stacked logits nearly unchanged
    # While most documents are unlabelled. The queue chose the others, which so are not typical.
    early_calibrator_l2: float = 40.0
    # On logits above zero: later decisions differ more from the archive than its folds do from
    # each other, so held-out scores are too confident.
    shrinkage: float = 0.85
    # Most pairs of document and label are easy negatives. A sample of them fits as well, faster.
    easy_negative_logit: float = -6.0
    easy_negative_one_in: int = 20
    logit_per_margin: float = 7.0  # a rough logit for that sample, before the stacking is fitted

    # The labels' frequencies in new documents.
    recency_power: int = 3  # the latest quarter of the documents has two thirds of the weight
    recency_smoothing: float = 5.0  # examples; a rare label's few dates are chance
    recency_weight: float = 0.75  # the texts show a part of the change themselves
    min_recurrence: float = 0.3  # a corpus may have been put together with one example of each

    # Decisions.
    macro_share: float = 0.5  # thresholds serve macro-F1 and micro-F1 equally
    min_threshold: float = 0.1  # a hopeless label would otherwise be given to most documents
    rare_label_discount: float = 0.6  # a few examples show part of a label; the rest scores low
    # In its place where a latent space reaches more of the label. Once most documents are labelled,
    # there is none: thousands of rare labels given on little evidence would swamp the others.
    early_label_discount: float = 0.7
    # A label without examples seldom reaches `min_threshold`, so at first these take its place.
    early_min_shares: float = 2.0  # of 1 / labels, which a label scores by chance
    early_min_per_label: float = 0.0005  # many labels' long shots add up on each document
    min_expected_in_area: int = 3  # an area's lack of a label may be chance if it expected fewer

    # Novelty detection.
    novelty_threshold: float = 0.2  # refuses few unseen decisions and most texts that are not law
    novelty_probability_weight: float = 1.5  # admits a short description, but no recipe
    min_projection: float = 0.4  # of the median document's; most everyday sentences stay below
    usual_projection: float = 0.4  # about the median length in a large archive
    min_features: int = 3  # scaled to unit length, one or two are strong evidence by chance

    # Recovery of the labels that a taxonomy's rules missed.
    recovery_rounds: int = 3  # of expectation-maximisation; rare labels gain from the later ones
    missed_odds: float = 0.3  # rules that give one label a document miss about a quarter of all
    missed_odds_decay: int = 6  # rules that give several miss few: 1.12 a document halves the odds
    recovery_name_weight: float = 4.0  # a text uses a label's name even where its phrase does not
    fully_reviewed_below: int = 10  # examples; editors check nearly all such a label's candidates


PARAMETERS = Parameters()
