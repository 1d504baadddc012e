// title: To which risks do a project's weak marks lead?
// title_zh: 项目的薄弱指标指向哪些风险？
// topic: scores
// note: Give part of a project's name, or nothing for all. The ties to risks are judgements; `kg factors` lists them.
// note_zh: 请填入项目名称的一部分，留空则为全部项目。指标与风险的对应关系出于判断，kg factors 可列出。
// param project = ""
// param top = 20
WITH COUNT { (:Accident:CraneKg) } AS base
MATCH (project:Project:CraneKg) WHERE toLower(project.name) CONTAINS toLower($project)
MATCH (project)<-[:ASSESSES]-(:Assessment:CraneKg {latest: true})-[:WEAK_ON]->(factor:SafetyFactor:CraneKg)
MATCH (factor)-[:RELATES_TO]->(risk:Risk:CraneKg)
WITH base, project, factor, risk ORDER BY factor.code
WITH base, project, risk, collect(factor.code) AS weak
RETURN project.name AS project, weak, risk.code AS code, risk.name AS name, risk.name_zh AS name_zh, COUNT {
    MATCH (found:Risk:CraneKg)-[:CONTRIBUTED_TO]->(accident:Accident:CraneKg)
    WHERE risk.code IN [found.code, found.parent] RETURN DISTINCT accident
  } AS accidents, base AS out_of
ORDER BY accidents DESC, project, code LIMIT $top
// picture
MATCH (project:Project:CraneKg) WHERE toLower(project.name) CONTAINS toLower($project)
MATCH path = (project)<-[:ASSESSES]-(:Assessment:CraneKg {latest: true})-[:WEAK_ON]->(factor:SafetyFactor:CraneKg)
  -[:RELATES_TO]->(risk:Risk:CraneKg)<-[:MITIGATES]-(:Control:CraneKg)
RETURN path ORDER BY project.name, factor.code, risk.code LIMIT $top
