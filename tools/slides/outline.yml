# The point of each slide, by chapter and by the id of the cell that it comes from.
# A title alone shows what the cell shows. A slide may also have:
#   say      a few short lines         define   terms of the glossary
#   formula  the cell's nth formula    code     the cell's code
#   show     printed, or value: the cell's output, beneath any of those
#   mark     the rows or columns to highlight, by the start of their headings
#   still    which of an explorer's pictures to draw
#   with     for a STOP, the cell that its question refers to
# Figures, tables, STOPs and summaries have slides even if they are not listed. [] leaves one out.
# Results come from the running chapter, so no number is written here.

01_cross_validation:
  cell-1:
    title: Could a computer name an iris, and should you believe it?
    define: [Feature, Class, Classifier]
  cell-2: {title: "Each flower is a row of features, with a class", mark: [species]}
  cell-8:
    title: Asking about the flowers that it stored tests only its memory
    say: ["With one neighbour, each flower's nearest neighbour is itself."]
    show: printed
  cell-10:
    title: A fair test uses flowers that the classifier has never seen
    define: [Training set, Validation set]
  cell-12: One split is one opinion
  cell-17:
    title: Cross validation gives every flower a turn
    say: [Deal the flowers into f folds., Hide one fold and train on the rest., Start afresh with the next fold.]
  cell-19: Every flower is predicted exactly once
  cell-21: {title: The whole method is one loop, code: true, show: printed}
  cell-23: A score means little without its baseline
  rounds:
    title: "Live: the folds do not all score alike"
    say: ["Step through the rounds in the book. Which flowers are hidden?"]
    still: [1]
  cell-25: {title: "Folds cut in order can fail completely, so stratify them", define: [Stratified folds], show: printed}
  cell-27: Deal the rows like cards
  neighbours:
    title: "Live: k decides how far the borders bend"
    say: ["Slide k in the book. Where would you set it, and why?"]
    still: [1]
  fitting-names: {title: "A classifier can learn too much, or too little", define: [Overfitting, Underfitting]}

02_confusion_matrices:
  cell-4: A confusion matrix counts every kind of answer
  cell-7: {title: Accuracy is the share on the diagonal, formula: 1}
  cell-12: {title: "When one class is far commoner, meet the clown", define: [Imbalance, Clown]}
  cell-13: The clown is right about the whole of the commonest class
  cell-14: {title: "The clown knows nothing, and scores well", mark: [predicted granulocyte]}
  cell-16: A better classifier can have a lower accuracy
  cell-19: A test that finds nobody can be the more accurate
  cell-22: Score each class by itself
  sklearn: scikit-learn wants the truth first, and the labels in your order

03_recall_specificity_precision:
  cell-2: Your screening test was positive. How worried should you be?
  cell-3: A yes-or-no test has four outcomes
  cell-5:
    - {title: Recall reads along the row of the ill, say: ["If I am ill, will the test find it?"], formula: 1}
    - {title: Specificity reads along the row of the healthy, say: ["If I am healthy, will the test leave me in peace?"], formula: 2}
    - {title: Precision reads down the column of alarms, say: ["The test says I am ill. Am I?"], formula: 3}
  cell-6: Your letter is about precision, the lowest of the three
  cell-10: Any one metric can be rigged
  cell-12: Zero over zero is undefined, not zero
  cell-14: {title: No cheat does well on all three, mark: [the honest]}
  cell-17:
    title: "Live: the rarer the disease, the lower the precision"
    say: ["Slide the prevalence in the book. Who among the positives is ill?"]
    still: [1]
  names-text:
    - {title: The negative predictive value is precision's twin, say: ["The test says I am healthy. Am I?"], formula: 1}
    - {title: F1 blends recall and precision, formula: 2}
    - {title: The Matthews correlation uses all four counts, define: [MCC]}
  names: Each of these summaries can mislead
  cell-20: Specificity looks only at the actual negatives

04_more_than_two_classes:
  cell-3:
    title: Any class can be set against the rest
    say: [Call one class positive., Merge all the others into one negative class., A mix-up between two of the others is no longer a mistake.]
  cell-4: Every flower that is not virginica counts towards its specificity
  cell-5: Merged, three classes become a yes-or-no test
  cell-9: Every class takes a turn as the positive one
  cell-10: {title: "With equal classes, the two averages agree", mark: [average, weighted]}
  cell-14: The weighted average follows the biggest class
  cell-15: {title: The weighted average hardly notices a failing rare class, mark: [precision]}
  micro: {title: A micro average is the accuracy under another name, mark: [micro]}
  cell-18: {title: Balanced accuracy gives every class an equal say, mark: [balanced]}
  sklearn: classification_report prints most of this in one call

05_shape_space:
  cell-4:
    title: k-NN needs points, so each outline becomes a list of numbers
    define: [Shape space, PCA]
  principal-axis:
    title: "Live: PCA looks for the axis with the most spread"
    say: ["Turn the axis in the book. When are the dots most spread out?"]
    still: [1, 2]
  cell-5: A few axes hold most of the differences in shape
  cell-10: {title: "Few monocytes are found, and few so named are real", with: cell-9}
  cell-11: {title: The published averages hide the monocytes, mark: [monocyte]}
  cell-13: Accuracy cannot tell this classifier from the clown
  cell-14: {title: Balanced accuracy shows that shape carries information, mark: [balanced]}
  nearest-shapes:
    title: "Live: a monocyte's nearest neighbour is seldom a monocyte"
    say: ["A monocyte (left) and its nearest cells. Pick others in the book."]
    still: [2, 3, 4, 5]
  cell-17: {title: The published folds were a lucky deal, mark: [mean]}
  cell-21: More shuffles bring no new cells
  cell-23: {title: A confidence interval measures the luck of the sample, mark: [monocyte]}
  cell-26: {title: Held-out cells must not help to prepare the data, define: [Leak, Pipeline]}
  cell-27: {title: "This leak is small, because neither step sees the labels", mark: [accuracy]}

06_effects_of_d_k_f:
  cell-1:
    title: There are three dials to turn
    say: ["d: how many dimensions describe a nucleus", "k: how many neighbours vote", "f: how many folds we measure with"]
  cell-3: {title: "More dimensions help, and then they harm", mark: [balanced]}
  cell-4: {title: "With too few dimensions, the lymphocytes are lost", mark: [actual lymphocyte]}
  cell-6: {title: "With all of them, every cell is called a lymphocyte", mark: [predicted lymphocyte]}
  cell-9: A rare class is easily outvoted
  cell-10: {title: Accuracy hardly moves while a whole family vanishes, mark: [monocyte]}
  cell-11: {title: The granulocytes outvote every monocyte, mark: [actual monocyte]}
  cell-14: More folds leave more to learn from
  cell-16: {title: "Too few folds withhold too much, and more change little", mark: [balanced]}
  cell-19:
    title: "Live: can you beat the clown and still find monocytes?"
    say: ["Turn the dials in the book. If you win, would you publish?"]
    still: [1]
  cell-21: "With every dimension, a few hubs cast nearly all the votes"
  cell-25: {title: "Without rescaling, the collapse goes away", mark: [balanced]}
  cell-31: The best of many scores is too good to be true
  cell-32: {title: "Choosing is training, so do it inside the folds", define: [Tuning, Nested cross validation]}
  cell-34: {title: The nested score is the one to report, mark: [nested]}

07_remedies_for_imbalance:
  cell-3: "One remedy is to make the rare class less rare in training"
  cell-4: Undersampling leaves very little to learn from
  cell-5: A copy is no nearer than its original
  cell-7: {title: "With one neighbour, replication changes nothing", mark: [nothing, replication]}
  cell-9: {title: "With many neighbours, resampling finds monocytes at a price", mark: [monocyte]}
  cell-12: The share of the vote is a rough probability
  cell-13: {title: Another remedy is to read the vote differently, define: [Class weights, Threshold]}
  cell-16: The costs of the two mistakes set the threshold
  cell-18: A cost matrix puts a price on each mistake
  cell-19: {title: "Each rule finds monocytes, with no retraining", mark: [monocyte]}
  cell-22: {title: Even a principled rule has to be tested, mark: [total]}
  cell-26: {title: "Other classifiers can beat k-NN here, but none is good", mark: [balanced]}

08_better_measurements:
  cell-2: A haematologist sees more than an outline
  cell-3:
    title: Every step from slide to prediction can fail
    say: ["The photographs: few, small and blurred", "The segmentation: a nucleus in fragments", "The outline: ragged", "The shape space: blind to size", "The classifier: perhaps the wrong one"]
  cell-4: The families differ in size and colour too
  cell-10: {title: Two photographs of one cell belong in one fold, define: [Group], show: printed}
  cell-13: {title: Better measurements do what no remedy could, mark: [monocyte]}
  cell-19: {title: We report the score whose model was chosen blind, mark: [chosen]}
  cell-20: {title: Monocytes are still the hardest family, mark: [monocyte]}
  cell-21: {title: "With so few monocytes, their recall stays uncertain", mark: [monocyte]}
  cell-24: "Here the repeated photographs did not inflate the score"
  cell-25: The types of granulocyte are harder to tell apart
  cell-28: Dropping hard cases changes the question
  cell-29: The rule would fall unevenly on the families
  cell-32: Wrong labels put a ceiling on the score
  cell-34: One cell was given two different labels
  always-wrong: "A few cells are always wrong, and we keep their labels"

09_kdd_experiment:
  cell-4: {title: "In this simulated screening, the clown is nearly perfect", define: [Candidate], show: printed}
  cell-6: Whole patients go to one side of the split
  cell-11: {title: Each threshold gives its own confusion matrix, define: [Threshold, ROC curve, Precision-recall curve]}
  cell-12:
    title: "Live: finding more cancers costs precision"
    say: ["Lower the threshold in the book, on its simulated data."]
    still: [2, 3]
  cell-14: {title: "On a rare class, the area under the ROC curve flatters", define: [AUC], show: printed}
  cell-16: {title: A radiologist counts patients and false marks, define: [FROC curve]}
  cell-17: []
  cell-18: {title: One flagged candidate is enough to find a patient, with: cell-17}
  cell-23: A set counts each patient once
  cell-25:
    title: "The experiment tries two ideas, alone and together"
    say: [Replicate the malignant training rows., "Let the model see the patient's ID, cut into ranges."]
  cell-29: {title: The bootstrap shows how far luck can move each score, mark: [low, high]}
  cell-31: {title: "Paired, the evidence is thin, but it points to the ID", mark: [ID minus plain, both minus replicated]}

10_leaks:
  cell-2:
    title: A right answer can come for the wrong reason
    say: ["The horse Clever Hans got his sums right by reading faces.", "Is our best model doing the same, on its simulated data?"]
    define: [Leak]
  cell-5: {title: The ID tells where a patient came from, with: cell-4}
  cell-6: {title: Each run of IDs has its own cancer rate, mark: [rate]}
  cell-8: {title: "A filing number predicts cancer, in this simulation", show: printed}
  cell-10: No split removes a pattern that runs through all the data
  cell-12: {title: "At a new hospital, the order reverses", mark: [new]}
  cell-16: {title: Splitting rows instead of patients gives a plausible wrong score, mark: [wrong]}
  cell-19: A copy of the test row is almost surely in the training set
  cell-20: {title: "Oversampling before the split gives a perfect, worthless score", mark: [wrong]}
  genes-stop: "Among enough genes, some fit the classes by luck"
  genes: {title: Choosing genes before the folds finds a signature in pure noise, mark: [wrong]}

11_evaluate_your_classifier:
  cell-3: The mouse is the group
  cell-7: Ask of each strong feature why it predicts
  cell-8:
    title: Decide everything before you see a score
    say: [Name your groups., "Choose your models, and report them all.", Put every step that learns from data in a pipeline.]
  cell-13: {title: "Each score has a baseline, and an interval that counts groups", mark: [balanced]}
  differences: {title: Two models are compared by their paired difference, mark: [k-NN minus logistic]}
  cell-16: {title: "Ask of each class: is it found, and is its name to be trusted?", mark: [monocyte]}
  elsewhere-code: A perfect score on a few patients proves little
  cell-20: A headline accuracy can hide most of a rare class
  cell-21: Ask these before you believe it
