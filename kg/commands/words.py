"""The words of tables and summaries, in both languages."""

from collections.abc import Mapping
from typing import Any

from kg.commands.options import Lang
from kg.domain.tables import shipped

_CHINESE = dict(
    pair.split("=")
    for pair in (  # noqa: SIM905
        "no rows=没有结果;id=编号;date=日期;type=类型;province=省份;phases=作业阶段;deaths=死亡;injuries=受伤;"
        "serious_injuries=重伤;loss_cny=直接损失（元）;grade=等级;crane=起重设备;project=项目;risks=风险;code=代码;"
        "name=名称;class=类别;parent=上级;part=部位;accidents=事故数;report=报告;source=来源;finding=发现;reason=原因;"
        "confidence=置信度;text=原文;quote=原句;role=作用;party=责任单位;section=章节;cause=原因;effect=结果;kind=关系;"
        "organizations=单位;workers=人员;example=例句;Causes=原因;Consequences=后果;Evidence=证据;Risks=风险;"
        "Links=因果关系;Ruled out=已排除;Recommended=建议措施;Outside the catalogue=目录之外的原因;Control=控制措施;"
        "Also possible=也可能是;Same accident=同一事故;Parts=部位;Includes=包含;page=页;direct=直接;indirect=间接;"
        "present=存在;probable=可能;conditional=条件;joint=共同;root=溯因;doubtful=存疑;uncatalogued=目录之外;"
        "accepted=已确认;rejected=已否决;recoded=已改码;material=物;human=人;management=管理;environment=环境;"
        "erection=安装;climbing=顶升降节;lifting=吊装;dismantling=拆卸;maintenance=维保;tower=塔式起重机;"
        "mobile=流动式起重机;overhead=桥门式起重机;hoist=升降机或提升机;other=其他;general=一般;larger=较大;major=重大;"
        "particularly_serious=特别重大;client=建设单位;contractor=施工单位;subcontractor=分包单位;supervisor=监理单位;"
        "installer=安拆单位;lessor=租赁单位;manufacturer=制造单位;designer=设计单位;inspector=检测单位;authority=政府部门;"
        "operator=司机;signaller=信号司索工;erector=安拆工;foreman=现场负责人;worker=工人;killed=死亡;injured=受伤;"
        "unhurt=未受伤;unknown=不详"
    ).split(";")
)
_SENTENCES = {
    "ingested": (
        "{added} added, {changed} changed, {unchanged} unchanged, {duplicate} duplicate, {failed} failed",
        "新增 {added}，更新 {changed}，未变 {unchanged}，重复 {duplicate}，失败 {failed}",
    ),
    "holds": (
        "The graph holds {reports} reports of {accidents} accidents, {tower_crane_accidents} with a tower crane.",
        "图谱现有 {reports} 份报告、{accidents} 起事故，其中塔机事故 {tower_crane_accidents} 起。",
    ),
    "next": (
        'Try next:  kg risk "loose bolts"   kg review   kg browser',
        "下一步可试：kg risk 螺栓松动   kg review --lang zh   kg browser",
    ),
    "found in": (
        "Found in {accidents} of {base[accidents]} accidents, {tower_crane_accidents} with a tower crane "
        "(of {base[tower_crane_accidents]}); a direct cause in {as_direct_cause}.",
        "见于 {base[accidents]} 起事故中的 {accidents} 起，其中塔机事故 {tower_crane_accidents} 起"
        "（共 {base[tower_crane_accidents]} 起）；在 {as_direct_cause} 起中为直接原因。",
    ),
    "toll": ("In those accidents {deaths} died and {injuries} were hurt.", "这些事故共 {deaths} 人死亡、{injuries} 人受伤。"),
    "no toll": ("{accidents_without_toll} of them give no toll.", "其中 {accidents_without_toll} 起未载明伤亡。"),
    "few": ("This rests on very few accidents.", "依据的事故很少，请谨慎使用。"),
    "no probability": (
        "Reports hold accidents only, so a share is no probability on site.",
        "报告只记录事故，所占比例不代表现场发生的概率。",
    ),
    "empty": ("The graph is empty; fill it with `kg ingest FOLDER`.", "图谱为空，请先运行 kg ingest 文件夹。"),
    "no match": ("No risk matches {query!r}. `kg catalogue` lists them all.", "没有与“{query}”匹配的风险。kg catalogue 可列出全部风险。"),
    "by model": ("The model read {query!r} as this risk.", "模型将“{query}”理解为此风险。"),
    "crane-kg": ("Check on site (crane-kg's advice, not from the reports):", "现场检查（crane-kg 的建议，并非出自报告）："),
    "user": ("Check on site (from your catalogue):", "现场检查（出自您的目录）："),
    "more": ("... and {count} more; --format json gives all.", "……另有 {count} 项，--format json 可列出全部。"),
}


def say(words: str, lang: Lang) -> str:
    return _CHINESE.get(words, words) if lang is Lang.zh else words


def sentence(key: str, lang: Lang, values: Mapping[str, Any] | None = None) -> str:
    return _SENTENCES[key][lang is Lang.zh].format_map(values or {})


def named(record: Mapping[str, Any], lang: Lang, field: str = "name") -> str | None:
    """A bilingual field in the chosen language, or else in the one that it has."""
    english, chinese = record.get(field), record.get(f"{field}_zh")
    return (chinese or english) if lang is Lang.zh else (english or chinese)


def table_name(table: str, code: str | None, lang: Lang) -> str | None:
    """The name of an accident type or a crane part."""
    return next((row[f"name_{lang}"] for row in shipped(table) if code == next(iter(row.values()))), code)
