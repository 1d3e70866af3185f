self-check:
  image: python:3.13
  timeout: 10 minutes
  script:
    - pip install -r requirements.txt
    - grade run --format junit=report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
