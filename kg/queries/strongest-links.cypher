// title: Which links from one risk to another are stated most often?
// title_zh: 风险之间哪些因果关系被载明得最多？
// topic: network
// note: The weight is the accidents that state the link, less those that state its opposite.
// note_zh: 权重为载明该因果关系的事故数减去载明相反关系的事故数。
// param top = 20
WITH COUNT { (:Accident:CraneKg) } AS base
MATCH (cause:Risk:CraneKg)-[causes:CAUSES]->(effect:Risk:CraneKg)
RETURN [cause.code, effect.code] AS path, cause.name AS cause, cause.name_zh AS cause_zh,
  effect.name AS effect, effect.name_zh AS effect_zh, causes.weight AS weight, causes.forward AS accidents,
  base AS out_of, round(causes.dis, 2) AS dis
ORDER BY weight DESC, path LIMIT $top
// picture
MATCH path = (cause:Risk:CraneKg)-[causes:CAUSES]->(effect:Risk:CraneKg)
RETURN path ORDER BY causes.weight DESC, cause.code, effect.code LIMIT $top
