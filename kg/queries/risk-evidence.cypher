// title: What do the reports say of a risk?
// title_zh: 报告对某项风险是怎么说的？
// topic: evidence
// param risk = "P12"
// param top = 10
MATCH (risk:Risk:CraneKg) WHERE $risk IN [risk.code, risk.parent]
MATCH (report:Report:CraneKg)-[:STATES]->(evidence:Evidence:CraneKg)-[said:MENTIONS]->(risk)
WHERE said.status IN ['present', 'probable']
RETURN report.id AS report, risk.code AS code, said.status AS status, round(evidence.confidence, 2) AS confidence,
  evidence.page AS page, evidence.quote AS quote
ORDER BY evidence.confidence DESC, evidence.uid LIMIT $top
// picture
MATCH (risk:Risk:CraneKg) WHERE $risk IN [risk.code, risk.parent]
MATCH path = (:Report:CraneKg)-[:STATES]->(evidence:Evidence:CraneKg)-[said:MENTIONS]->(risk)
WHERE said.status IN ['present', 'probable']
RETURN path ORDER BY evidence.confidence DESC, evidence.uid LIMIT $top
