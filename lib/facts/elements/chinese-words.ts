const setOf = (words: string) => new Set(words.split(/\s+/));

/** The dictionary gives a word one tag. These are tagged as verbs, and mostly name a thing. */
export const nominalVerbs =
  setOf(`行为 治疗 诊断 检查 手术 损害 损失 服务 管理 登记 保险 投资 收入 支出 消费 生产 工作 教育 研究
  活动 组织 计划 规划 需求 保障 费用 代理 担保 抵押 租赁 诉讼 仲裁 化疗 放疗 感染 反应 评估 监测 检测 就业 贷款 创新 改革`);
/** Tagged as nouns, but they link things or name nothing. */
export const emptyNouns =
  setOf(`有权 无权 时 时候 方面 情况 情形 下列 有关 相关 本法 本条 前款 规定 同比 环比 部分 方式 问题 大力
  全面 重点 原则上 基本 一般 主要 包括 位于 导致 享有 具有 负责 成立 无法 总体 方 者 们 事 年 月 日 可能 应 需 约 达 共
  依法 依约 因故 尽到 见图 见表 多见 进行 另有 前条 本编 本章 之日起 产生 发生 利用 实行 行使 办理 给 交付给 发给 低于 高于 一是 二是 三是 明确提出
  经 报 能够 视同 为先 优先 不足 无条件`);
/** Verbs that relate two things, even where the dictionary has them in one entry with an object, as in 提出申请. */
export const plainVerbs =
  setOf(`提出 提供 提高 提升 提交 履行 解除 出现 耐受 承担 取得 得到 获得 造成 致使 减少 增加 降低 采取 采用 达成
  订立 签订 符合 满足 保持 受到 遭受 负有 属于 存在 发生 作出 给予 请求 要求 避免 防止 建立 完善 推动 推进 加强 加快 促进 开展
  实现 实施 完成 形成 成为 作为 从事 放弃 支付 偿还 清偿 交付 返还 缴纳 收取 发放 发布 适用 确定 确认 考虑 显示 表明 说明 描述
  侵害 违反 遵守 接受 同意 通知 告知 超过 达到 打通 覆盖 解决 值得 会同 责令 有利于 不足以
  引起 导致 发现 来自 发动 命名 出售 供应 资助 领先 贡献 占据 创立 创建 建造 拥有 使用 获取 赢得 担任 面向 用于 口服 服用`);
/** After such a verb these make a term of it: 履行期限, 解决方案. */
export const verbHeads =
  /^(?:期限|期间|地点?|方式|方案|范围|费用?|能力|机构|工具|系统|平台|条件|细则|义务人|[人者权率额证书性])$/;
/** Whole terms that fit any subject, so that they would tie unrelated facts together. */
export const genericTerms =
  setOf(`时间 事项 内容 条件 方法 原因 影响 基础 要点 性质 因素 过程 目的 范围 范围内 水平 程度 形式 状态 实际
  建议 对方 双方 工作 活动 变化 变动 措施 效果 结果 数量 数额 金额 比例 地点 名义 顺序 原则 意思 关系 能力 规模 领域 分析 调整 预计
  选择 需要 处理 作用 意义 特点 优势 前提 整体 类型 阶段 角度 时期 事情 东西 进展 发展 建设 功能 目标 具体 总量 来源 事由 行为 表示
  剩余 初始 联合 机会 具体方法 具体内容 具体情况 有关规定
  人们 前者 后者 名字 名称 意思 含义 例子 典型 传统 地区 区域 世界 时代 专门 不同程度 不同类型 所在地 大片`);
