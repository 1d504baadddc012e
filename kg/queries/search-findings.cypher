// title: Which findings contain a word?
// title_zh: 哪些发现含有某个词？
// topic: evidence
// param word = "bolt"
// param top = 20
MATCH (evidence:Evidence:CraneKg)
WHERE toLower(evidence.text) CONTAINS toLower($word) AND coalesce(evidence.review, '') <> 'rejected'
WITH evidence ORDER BY evidence.confidence DESC, evidence.uid LIMIT $top
MATCH (report:Report:CraneKg)-[:STATES]->(evidence)
OPTIONAL MATCH (evidence)-[:MENTIONS]->(risk:Risk:CraneKg)
RETURN report.id AS report, risk.code AS code, evidence.status AS status, evidence.quote AS quote
ORDER BY evidence.confidence DESC, evidence.uid
