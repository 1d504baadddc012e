// title: To which risks do a worker's weak factors lead?
// title_zh: 工人的薄弱因素指向哪些风险？
// topic: scores
// note: Give a worker's id. Of several workers with that id, or with none given, it takes the riskiest.
// note_zh: 请填入工号。工号重复或留空时，取风险最高的工人。
// param worker = ""
// param top = 20
MATCH (assessment:Assessment:CraneKg {latest: true})-[:ASSESSES]->(worker:Worker:CraneKg)
WHERE $worker IN [worker.id, '']
WITH worker, assessment ORDER BY assessment.score DESC, worker.uid LIMIT 1
OPTIONAL MATCH (worker)-[:WORKS_ON]->(project:Project:CraneKg)
MATCH (assessment)-[:WEAK_ON]->(factor:SafetyFactor:CraneKg)-[:RELATES_TO]->(risk:Risk:CraneKg)
WITH worker, project, factor, risk ORDER BY factor.code
WITH worker, project, risk, collect(factor.code) AS weak
RETURN worker.id AS id, project.name AS project, weak, risk.code AS code, risk.name AS name, risk.name_zh AS name_zh,
  COUNT {
    MATCH (found:Risk:CraneKg)-[:CONTRIBUTED_TO]->(accident:Accident:CraneKg)
    WHERE risk.code IN [found.code, found.parent] RETURN DISTINCT accident
  } AS accidents, COUNT { (:Accident:CraneKg) } AS out_of
ORDER BY accidents DESC, code LIMIT $top
// picture
MATCH assessed = (assessment:Assessment:CraneKg {latest: true})-[:ASSESSES]->(worker:Worker:CraneKg)
WHERE $worker IN [worker.id, '']
WITH assessed, assessment ORDER BY assessment.score DESC, worker.uid LIMIT 1
MATCH path = (assessment)-[:WEAK_ON]->(factor:SafetyFactor:CraneKg)-[:RELATES_TO]->(risk:Risk:CraneKg)
RETURN assessed, path ORDER BY factor.code, risk.code LIMIT $top
