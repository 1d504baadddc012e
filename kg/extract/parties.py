"""The organisations of a report: one for all the ways in which it is named."""

# What a report calls a party when it does not name it.
GENERIC_NAMES = {
    name: role
    for role, names in {
        "client": "建设单位 业主单位 建设方 发包单位",
        "contractor": "施工总承包单位 总承包单位 总包单位 施工单位 总包方 施工方",
        "subcontractor": "劳务分包单位 专业分包单位 分包单位 劳务单位",
        "supervisor": "监理单位 监理方",
        "installer": "安拆单位 安装单位 拆卸单位 维保单位",
        "lessor": "租赁单位 出租单位 产权单位",
        "manufacturer": "制造单位 生产厂家",
        "designer": "设计单位",
        "inspector": "检测单位 检验单位 检测机构",
    }.items()
    for name in names.split()
}
