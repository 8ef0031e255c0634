# Format 2, with every key that it added. Model-written, for the fictional English samples.
format: 2
language: en

labels:
- id: crime
  name: Crime
  uri: urn:example:crime
  notation: '1'
- id: property
  name: Property
- id: theft
  name: Theft
  broader: [crime, property]
  synonyms: [stolen goods]
  provisions: [section 1 of the Theft Act 1968]
  translations:
    de: Diebstahl
    hu: {name: Lopás, synonyms: [eltulajdonítás], note: Idegen dolog elvétele.}
- id: fraud
  name: Fraud
  broader: [crime]
- id: negligence
  name: Negligence
  note: Harm from a breach of a duty of care.
- id: sale-of-goods
  name: Sale of goods
- id: employment
  name: Employment
- id: unfair-dismissal
  name: Unfair dismissal
  broader: [employment]
- id: unpaid-wages
  name: Unpaid wages
  broader: [employment]
- id: remedies
  name: Remedies (Employment)
  term: Remedies
  broader: [employment]
