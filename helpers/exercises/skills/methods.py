"""Invented methods paragraphs in which to find the flaw. None describes a real study."""

FLAWS = {
    "memory": "It is tested on cases that it learned from",
    "baseline": "The claim rests on a score the clown can match",
    "classes": "The score could hide a class that fails",
    "prevalence": "The precision will not hold in real use",
    "groups": "Related rows fall on both sides of a split",
    "pipeline": "A step before the split learned from test cases",
    "choices": "The reported score was picked as the best",
    "luck": "The sample is too small for the claim",
    "leak": "A feature gives the class away unfairly",
    "exclusions": "The data was altered to suit the model",
    "travel": "It is claimed to work in untested places",
    "folds": "The folds leave a class out of training",
    "none": "None: the method fits the claim",
}


def _paragraph(text: str, **replies: str) -> tuple[str, dict[str, str]]:
    """Pair a text with the reply to each option. The first option is the right one."""
    return " ".join(text.split()), replies


PARAGRAPHS = [
    _paragraph(
        """We measured the wings of 400 mosquitoes, 200 of each of two species, each from a
        different trap. We fitted k-NN with k = 1, chosen in advance, to all 400. It then named
        every one of them correctly, so wing shape is enough to separate the species.""",
        memory="Each mosquito is its own nearest neighbour. Any labels would score perfectly.",
        baseline="The species are equally common, so the clown gets only half right.",
        leak="Wing shape is a fair feature. This perfect score has a simpler cause.",
        none="Ask which mosquitoes were hidden from the classifier.",
    ),
    _paragraph(
        """We set aside 150 of 600 biopsies, one from each patient. To make the most of the data,
        the final forest was then trained on all 600. On the 150 that had been set aside, it found
        72 of 75 tumours and cleared 73 of 75 healthy samples.""",
        memory="The 150 went back into training, so they were no longer unseen.",
        groups="Each patient gave one biopsy, so no rows are related.",
        classes="The count found is given for both classes.",
        none="Look at what the final forest was trained on.",
    ),
    _paragraph(
        """Of 5,000 newborns, 50 had the disorder. Our classifier, with all its settings fixed in
        advance and every step fitted inside ten stratified folds, was right about 4,940 of the
        babies. Such accuracy shows that it has learned to recognise the disorder.""",
        baseline="Calling every baby healthy is right about 4,950, which is more.",
        pipeline="Every step was fitted inside the folds.",
        folds="Stratified folds put some affected babies in every training set.",
        none="Work out what you would score by calling every baby healthy.",
    ),
    _paragraph(
        """We recorded one call from each of 900 frogs, of which 810 were the common species. One
        model, chosen beforehand, was cross validated in five stratified folds. It named nine calls
        in ten correctly, which shows that the calls carry the species' signature.""",
        baseline="Nine frogs in ten are the common species, so a deaf clown would do as well.",
        groups="There is one call from each frog, so no rows are related.",
        memory="In cross validation each call is named by a model that has not heard it.",
        none="Compare the score with the share of the common species.",
    ),
    _paragraph(
        """Our 2,000 pollen grains, each from its own sample, were 1,200 grass, 760 birch and 40
        ragweed. In stratified cross validation, one model fixed in advance had a weighted recall of
        nineteen in twenty. It can therefore be trusted to warn of ragweed.""",
        classes="Weighted recall is the accuracy. It could be this high with no ragweed found.",
        baseline="The clown gets only twelve in twenty, by always saying grass.",
        choices="One model was fixed in advance, so nothing was picked.",
        none="How many ragweed grains were found? Could it be none?",
    ),
    _paragraph(
        """We trained on 3,000 patients and tested once on 1,000 others: 500 healthy, 470 with the
        mild form and 30 with the severe form. Our only measure, accuracy, was 930 of 1,000. We
        conclude that all three conditions are recognised reliably.""",
        classes="All 30 severe cases could be among the 70 mistakes. Give each class's count.",
        baseline="The clown gets 500 of 1,000, far fewer.",
        memory="The test patients were not those used for training.",
        none="Ask where the 70 mistakes fell.",
    ),
    _paragraph(
        """We tested our fixed model on 500 new patients with the cancer and 500 new healthy
        volunteers. Nine in ten of its alarms were true. So when it screens the public, of whom one
        in a thousand has this cancer, nine in ten alarms will be true.""",
        prevalence="Half the test set was ill. In screening, most alarms will be false.",
        luck="Five hundred in each class gives a narrow interval. The trouble is who they are.",
        memory="The model was fixed, and the people were new.",
        none="Compare how common the cancer is in the test and in use.",
    ),
    _paragraph(
        """Few of our mussels carry the parasite. We split 9,000 by individual, then undersampled
        the healthy ones in both the training set and the test set, to 300 of each class. Four in
        five test alarms were true, as our inspectors can expect in their daily work.""",
        prevalence="The test set was rebalanced too. Real batches are mostly healthy.",
        groups="The split was by individual, so no mussel is on both sides.",
        pipeline="The undersampling came after the split. But which sets did it touch?",
        none="Is the test set like the batches that the inspectors will see?",
    ),
    _paragraph(
        """We photographed 200 neurons from each of 30 mice, half of them mutants. The 6,000
        pictures were shuffled into ten stratified folds, with rescaling inside each. One network,
        fixed in advance, found most of both classes, so it can genotype a new mouse.""",
        groups="Every mouse is in training and in testing. The network may just recognise mice.",
        pipeline="The rescaling was done inside the folds.",
        folds="The folds were stratified, so both genotypes are always in training.",
        none="Was any test picture from a mouse that the network had not met?",
    ),
    _paragraph(
        """Each of 300 patients' heart recordings was cut into 60 short pieces. We sent a random
        fifth of the pieces to a test set, and used it once. Recall and specificity were both high,
        so the model is ready for new patients at our clinic.""",
        groups="Pieces of one recording are on both sides. Whole patients must be held out.",
        travel="The claim is only about the same clinic.",
        choices="The test set was used once, so nothing was picked by it.",
        none="How many of the test pieces came from new patients?",
    ),
    _paragraph(
        """From 20,000 genes, we kept the 50 that best separated our 120 responders from our 120
        non-responders, one sample each. We then cross validated logistic regression on those genes,
        in ten stratified folds. It found most of each class.""",
        pipeline="The genes were chosen with the test labels. Even noise scores well that way.",
        groups="Each patient gave one sample, so no rows are related.",
        baseline="The classes are equal, so finding most of each beats the clown.",
        none="Which patients helped to choose the genes?",
    ),
    _paragraph(
        """Only 80 of our 2,000 unrelated strains were resistant, so we used SMOTE to make the
        classes equal. We then dealt the enlarged table into five stratified folds. A forest with
        default settings had high recall for both classes.""",
        pipeline="Invented rows carry the test strains into training. Resample inside the folds.",
        choices="One model was run, with its default settings.",
        classes="The recall of each class is reported.",
        none="Look at the order of the resampling and the split.",
    ),
    _paragraph(
        """We cross validated 240 combinations of d and k on 300 unrelated cells, with PCA and
        rescaling inside the folds. The highest balanced accuracy came at d = 17 and k = 3. We
        report that score as the one to expect on further cells from our laboratory.""",
        choices="The winner of 240 is partly lucky. Nested cross validation would allow for that.",
        pipeline="PCA and rescaling were both inside the folds.",
        travel="The claim is limited to the same laboratory.",
        none="The score that chose the settings is also the one reported.",
    ),
    _paragraph(
        """We split 800 seedlings, one from each pot, into training and test sets. Results varied
        with the random seed, so we ran 50 seeds and present the split in which the model did best.
        In it, the model finds most of the wilted and most of the healthy seedlings.""",
        choices="The best of 50 splits is the luckiest. Report their mean.",
        groups="Each pot gave one seedling, so no rows are related.",
        memory="Within each split, the test seedlings were kept out of training.",
        none="What became of the other 49 results?",
    ),
    _paragraph(
        """Our model was fixed before we collected a new test set, with one scan from each of 200
        dogs. It found all 4 dogs with the tumour, and cleared 190 of the 196 others. This proves
        that it misses fewer than one tumour in twenty.""",
        luck="Four of four is compatible with a true recall of little more than a half.",
        memory="The test dogs were collected after the model was fixed.",
        classes="Both classes' counts are given. The question is how much they can prove.",
        none="Put an interval on four out of four.",
    ),
    _paragraph(
        """Two models, both fixed in advance, were tested once on the same new, unrelated samples.
        Ours found 15 of the 20 infected samples, and the older one found 14. Each raised 6 false
        alarms. Ours is thus clearly the more sensitive.""",
        luck="The gap is one sample. Another twenty could easily reverse it.",
        choices="Both models were fixed in advance, and both scores are reported.",
        groups="The samples were new and unrelated.",
        none="How many samples separate the two models?",
    ),
    _paragraph(
        """We predict on admission who will need intensive care. The features are age, pulse, blood
        pressure and the total length of the stay. With 8,000 patients, each in one fold, and every
        step inside the folds, both recall and specificity were excellent.""",
        leak="The length of the stay is not known on admission, and follows from the outcome.",
        groups="Each patient stayed in one fold.",
        pipeline="Every step was fitted inside the folds. Look at the features themselves.",
        none="Which of the features would you know on the day of admission?",
    ),
    _paragraph(
        """We photographed 700 diseased leaves on a laboratory bench and 700 healthy leaves in the
        field, each from its own plant. A network given the whole pictures was cross validated in
        stratified folds. It was nearly always right, so it has learned the signs of disease.""",
        leak="The background gives away the class. The network need not look at the leaf.",
        baseline="The classes are equal, so the clown gets only half right.",
        groups="Each leaf came from its own plant.",
        none="What else differs between the two sets of pictures?",
    ),
    _paragraph(
        """After a first cross validation on 1,000 unrelated cells, we removed as outliers the 70
        that had been misclassified. We cross validated the same pipeline again on the rest, and
        report its recall for each class as the one to expect in routine use.""",
        exclusions="The hard cells were removed for being hard. They will still turn up in use.",
        classes="The recall of every class is reported.",
        groups="The cells are unrelated, so there is nothing to keep together.",
        none="Why were those 70 cells chosen for removal?",
    ),
    _paragraph(
        """Our fixed model was tested on 600 new slides, one from each patient. Wherever it
        disagreed with the label, a pathologist was shown its answer and could change the label. We
        report recall and specificity against the revised labels.""",
        exclusions="Only disputed labels could change, so the score could only rise. Review blind.",
        memory="The slides were new, and the model was fixed.",
        groups="Each patient gave one slide, and all were new.",
        none="Could this review ever have lowered the score?",
    ),
    _paragraph(
        """All 3,000 smears came from one laboratory, with one stain and one microscope. In nested
        cross validation, grouped by patient, every class had a high recall and a narrow interval.
        The classifier can now be used as it is in any hospital.""",
        travel="Cross validation speaks only for this source. Test on another laboratory's smears.",
        groups="The folds were grouped by patient.",
        leak="All the classes share the stain and the microscope, so neither gives one away.",
        none="Compare where the smears came from with where it is to be used.",
    ),
    _paragraph(
        """We trained on two years of pictures from camera traps in one Scottish wood, and tested
        once on the third year's. Each species had hundreds of separate visits, and most were
        recognised. The model will do as well in woods across Europe.""",
        travel="A later year in the same wood says little about other woods and cameras.",
        luck="Hundreds of visits for each species is plenty, for this wood.",
        memory="The third year's pictures played no part in training.",
        none="How many woods were in the test?",
    ),
    _paragraph(
        """Our table lists 100 beetles of one species, then 100 of a second, then 100 of a third.
        We took the first, middle and last hundred rows as three folds. k-NN named no beetle
        correctly, so our measurements must say nothing about species.""",
        folds="Each fold is one whole species, which the model never meets. Stratify the folds.",
        memory="The test beetles were hidden. Indeed, too much was hidden.",
        luck="A hundred of each species is plenty. No bad luck gives a score of zero.",
        none="Which species are in the training set when the first fold is held out?",
    ),
    _paragraph(
        """We measured 40 cells from each of 60 mice, half of them treated. Folds were grouped by
        mouse, with rescaling inside. One model, chosen beforehand, found most cells of each class.
        Intervals came from resampling mice. We expect the same of new mice in our colony.""",
        none="The mice are kept whole, nothing is picked, and the claim stays in the colony.",
        groups="The cells are related, but each mouse stays in one fold.",
        travel="The claim is limited to the same colony.",
        pipeline="The rescaling was inside the folds.",
    ),
    _paragraph(
        """We tried 90 settings of an SVM on 500 unrelated isolates. An inner cross validation
        picked the setting within each training set, and the outer folds scored it. We report each
        class's recall from the outer folds, with intervals, for isolates from this hospital.""",
        none="This is nested cross validation, the honest way to try many settings.",
        choices="A best setting was picked, but not with the folds that gave the reported score.",
        memory="The outer folds were hidden from both the training and the choice.",
        classes="Every class's recall is reported.",
    ),
    _paragraph(
        """Of 4,000 unrelated seeds, 200 were mouldy. Within each of five stratified rounds we
        replicated the mouldy training seeds, and left the held-out fold as it was. We report the
        recall and precision for mould, for batches in which it is about as common.""",
        none="Only training seeds were copied, and the test kept its natural prevalence.",
        pipeline="The copies were made after the split, from training seeds alone.",
        prevalence="The held-out folds were not rebalanced, and the claim names the prevalence.",
        memory="No copy of a held-out seed was in that round's training set.",
    ),
    _paragraph(
        """Our model, fixed in advance, found 9 of 12 affected foals among 300 new ones, and cleared
        280 of the other 288. The interval for its recall runs from under a half to over nine
        tenths. We regard this as a pilot, which calls for a larger study.""",
        none="The sample is small, and the authors claim no more than it can bear.",
        luck="Twelve is few, but the interval is given and the claim is modest.",
        classes="The counts of both classes are given.",
        choices="There was one model, fixed in advance.",
    ),
    _paragraph(
        """We built a classifier on smears from two hospitals and froze it. A third hospital then
        tested it once on 900 patients' smears, leaving none out. Every class's recall fell a
        little. We report those lower figures, and advise a local test before use elsewhere.""",
        none="A frozen model met a new source, and the drop is reported.",
        travel="It was tested at a new hospital, and nothing is promised for others.",
        exclusions="No smear was left out.",
        choices="The test was run once, and the lower figures are the ones reported.",
    ),
    _paragraph(
        """Only 150 of 3,000 unrelated fish were infected. In cross validation, our one model was
        right slightly less often than the clown, but found 135 of the 150, at the price of 160
        false alarms. We propose it as a first screen at this farm, with every alarm checked.""",
        none="Accuracy is the wrong measure here. The counts show a useful screen.",
        baseline="The claim rests on the 135 fish found, and the clown finds none.",
        classes="The misses and the false alarms are both laid out.",
        prevalence="It will be used at the same farm, where infection is as common.",
    ),
    _paragraph(
        """Before any modelling, two experts reviewed all 1,200 labels without seeing a prediction,
        and corrected 31. We then cross validated one pipeline, grouped by patient. We report each
        class's recall and interval, and expect them to hold in this clinic.""",
        none="The review covered every label, blind, before there was a score to improve.",
        exclusions="Labels changed, but before there was any model to suit.",
        groups="The folds were grouped by patient.",
        pipeline="The review came first, but it fitted nothing and used no predictions.",
    ),
]
