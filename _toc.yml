format: jb-book
root: book/welcome
parts:
  - chapters:
      - file: book/setup
  - caption: Measuring a classifier
    chapters:
      - file: notebooks/01_cross_validation
      - file: notebooks/02_confusion_matrices
      - file: notebooks/03_recall_specificity_precision
      - file: notebooks/04_more_than_two_classes
  - caption: White blood cells
    chapters:
      - file: notebooks/05_shape_space
      - file: notebooks/06_effects_of_d_k_f
      - file: notebooks/07_remedies_for_imbalance
      - file: notebooks/08_better_measurements
  - caption: Breast cancer screening
    chapters:
      - file: notebooks/09_kdd_experiment
      - file: notebooks/10_leaks
  - caption: On your own
    chapters:
      - file: notebooks/11_evaluate_your_classifier
      - file: notebooks/12_practice
      - file: book/progress
  - caption: Labs
    chapters:
      - file: notebooks/13_lab_photographs
      - file: notebooks/14_lab_second_laboratory
      - file: notebooks/15_lab_mammograms
      - file: notebooks/16_lab_mice
  - caption: Look it up
    chapters:
      - file: book/glossary
      - file: book/data
      - file: book/errata
  - caption: For instructors
    chapters:
      - file: book/teaching
        sections:
          - file: book/assessment
          - file: book/reference
          - file: book/speed
          - file: book/coverage
