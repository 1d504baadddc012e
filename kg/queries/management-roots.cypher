// title: Which management failings lead to unsafe acts and defects?
// title_zh: 哪些管理缺陷导致了不安全行为和物的缺陷？
// topic: risks
// param top = 15
WITH COUNT { (:Accident:CraneKg) } AS base
MATCH (cause:Risk:CraneKg {class: 'management'})-[causes:CAUSES]->(effect:Risk:CraneKg)
WHERE effect.class <> 'management'
RETURN [cause.code, effect.code] AS path, cause.name AS cause, cause.name_zh AS cause_zh,
  effect.name AS effect, effect.name_zh AS effect_zh, causes.forward AS accidents, base AS out_of
ORDER BY accidents DESC, path LIMIT $top
// picture
MATCH path = (cause:Risk:CraneKg {class: 'management'})-[causes:CAUSES]->(effect:Risk:CraneKg)
WHERE effect.class <> 'management'
RETURN path ORDER BY causes.forward DESC, cause.code, effect.code LIMIT $top
