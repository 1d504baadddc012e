// title: Which sentences state that one thing led to another?
// title_zh: 哪些原句载明了某一因果关系？
// topic: evidence
// note: The effect is a risk's code or an accident type.
// note_zh: effect 为风险代码或事故类型。
// param cause = "P12"
// param effect = "collapse"
// param top = 10
MATCH (:Risk:CraneKg {code: $cause})-[:CAUSE_IN]->(link:Link:CraneKg {effect: $effect})
MATCH (link)<-[:SUPPORTS]-(evidence:Evidence:CraneKg)<-[:STATES]-(report:Report:CraneKg)
RETURN report.id AS report, link.kind AS kind, round(min(evidence.confidence), 2) AS confidence,
  evidence.page AS page, evidence.quote AS quote
ORDER BY confidence DESC, report, quote LIMIT $top
