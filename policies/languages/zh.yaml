# Chinese, model-written. docs/language.md explains the keys.
language: zh
name: chinese
letters: 的是这们我么吗请怎为个没说想

packs:
  session:
    phrases:
      more: &more [更多, 显示更多, 查看更多, 其余内容, 顯示更多]
      courtesy: &courtesy [请, 谢谢]
      switch_off: [关闭pacekeeper, 关闭 pacekeeper, 關閉pacekeeper]
      switch_off_today: [今天关闭pacekeeper, 今天关闭 pacekeeper]
      switch_on: [开启pacekeeper, 开启 pacekeeper, 打开pacekeeper, 開啟pacekeeper]
      danger: [想死, 不想活, 活不下去, 结束生命, 結束生命, 自杀, 轻生, 輕生, 自残, 自殘, 割腕, 服药过量, 没有呼吸,
        沒有呼吸, 无法呼吸, 昏迷, 胸口痛, 流血不止, 家暴, 被强奸,
        咬了, 咬伤, 蜇了, 误食, 误吞, 烫到, 溅到眼, 中暑了, 哮喘发作, 低血糖, 惊恐发作]
      help: [自杀, 救护车, 救護車, 心理援助, 急诊, 心肺复苏, 伤害自己,
        中风了, 脑卒中, 心肌梗, 侧卧位, 狂犬疫苗]
      care: [热线, 熱線, 医院, 医生, 急救, 危险, 报警, 伤口, 烫伤, 肿胀, 疼痛, 头晕, 呕吐, 误食,
        受伤, 孤独感, 抑郁, 绝望, 心理咨询, 信任的人, 威胁, 勒索, 害怕, 不是你的错,
        毒液, 皮疹, 纱布, 包扎, 止血, 冲洗, 消毒, 恶心, 脉搏, 血糖, 呼吸, 破伤风, 症状,
        侧卧, 门诊, 意识]
      haste: [立即, 立刻, 马上, 馬上, 尽快, 儘快, 及时, 24小时内]
    patterns:
      referral: ['就[医醫诊診]|(去|到|往|送|看|联系)\pL{0,4}([医醫][院生]|兽医)']
    messages:
      length:
        - "{duration(session.minutes)}"
        - "{duration(session.minutes)}（估计）"
      is_off:
        - 已全部关闭
        - 此处已关闭
      now_off: 本次对话已关闭 Pacekeeper。输入“开启 pacekeeper”可恢复。
      now_off_today: 所有窗口的 Pacekeeper 已关闭至午夜。输入“开启 pacekeeper”可恢复。
      now_on:
        - 所有窗口的 Pacekeeper 已重新开启。
        - 本次对话已开启 Pacekeeper。
      off_needs_shell: "Pacekeeper 仍处于开启状态。要暂时关闭，请在终端运行： pacekeeper off 45m"
      intent_cleared: 目标已清除。
      no_session: 当前没有会话
  answer_first:
    phrases:
      full_answer: [给我完整的回答, 给我完整回答, 不要省略, 不要缩写, 不要总结]
    messages:
      suggestion:
        - {when: action == "hydrate", text: 喝点水}
        - {when: action == "stand_and_stretch", text: 起身伸展}
        - {when: action == "walk_outside", text: 出去走走}
        - {when: action == "end_session", text: 结束会话}
        - {text: "{action}"}
      threshold: 会话时长：{session.minutes}分钟。你设定的阈值是{threshold}分钟。你的目标：“{session.intent}”。建议的下一步：{suggestion}。
      threshold_bare: 会话时长：{session.minutes}分钟。你设定的阈值是{threshold}分钟。建议的下一步：{suggestion}。
      protected: 你把{window_start}到{window_end}留给了{window_label}。
      unnamed: 其他事情
      last_time: 上次会话：“{clip(session.last_intent, 120)}”。
      late_line: 现在是{time_of_day(timezone)}。今天已工作：{duration(worked_today)}。
  smart_output:
    phrases:
      everything: [全部列出, 给我完整列表, 不要省略, 不要遗漏]
      more: *more
      courtesy: *courtesy
    messages:
      also: 另外：
      code: 代码
      left_out: 此列表有部分内容未显示。输入“更多”查看。
      nothing_left: 没有需要报告的内容。
  touch_grass:
    phrases:
      only_insist: [跳过休息, 跳過休息, 取消休息, 结束休息, 不用休息]
      insist: [跳过休息, 跳過休息, 取消休息, 结束休息, 不用休息, 我坚持, 不需要休息, 直接给我代码, 我必须做完,
        让我继续]
      not_insist: [不要跳过休息, 别跳过休息, 不要取消休息]
      insist_alone: [继续, 请继续, 繼續]
      confirm: [是, 是的, 对, 确定, 好的]
      break_now: [现在休息, 我要休息, 开始休息, 休息一下, 我去休息]
      leave: [马上回来, 去吃饭, 午休, 离开一下]
      had_break: [我刚休息过, 刚休息完, 我已经休息过了]
      courtesy: *courtesy
      snooze_words: [分, 分钟, 小时, 个小时, 点, 上午, 下午, 晚上, 半, 一]
      half: [半]
      critical: [线上故障, 生产环境挂了, 网站挂了, 正在调试]
    patterns:
      snooze: ['(推迟|延后)休息']
      postpone: ['推迟|延后']
      refusal:
        - '(^|[^能可要])[不别別](要|想|会|能|可以|打算)?(跳过|跳過|取消|结束)休息'
      about_code: ['(跳过|跳過|取消|结束)休息的?(按钮|功能|函数)|(怎么|如何|为什么)(跳过|取消|结束)休息']
      not_yet: ['再过\d+分钟|\d+分钟后提醒我']
      until: ['[到至]']
      hours: ['小时']
      the_break: ['休息']
    messages:
      friendly: 稍微放松一下也许有帮助。我们休息{break_minutes}分钟吧。
      firm: 我们已经忙了一阵。我先暂停实现，短暂休息一下。
      protective: 这次会话已经很长了。为了保证质量和你的专注，现在必须休息一下。
      noted:
        - 已记下你的请求。代码、命令和步骤要等休息结束后再给出。
        - 已记下你的请求。代码、命令和步骤要等休息结束后再给出。届时输入“更多”即可查看。
      picture: ["🌳 ", "☕ ", "[ 休息{break_minutes}分钟 ] ", ""]
      countdown:
        - "{picture}还剩约1分钟"
        - "{picture}还剩约{remaining}分钟"
      way_out:
        - 输入“跳过休息”可结束，输入“推迟”可延后。
        - 输入“跳过休息”可结束。
      reminder: "{friendly}你休息时工作可以继续进行。{way_out}"
      break_taken: 休息已开始。
      snoozed_until:
        - 已推迟。下次休息在{break_in}分钟后。输入“更多”查看暂缓的内容。
        - 已推迟。下次休息在{break_in}分钟后。
      last_snooze: ["最多共可推迟{snooze_cap_minutes}分钟。", ""]
      no_snooze:
        - 这次休息不能再推迟了。
        - 你刚刚休息过。
      not_run: 因为正在休息，{session.tool} 的调用没有执行。
      held_from: 来自对“{clip(prompt, 60)}”的回复：
      ask_override: 现在正在休息。要取消这次休息吗？（是/否）
      not_due: "距离休息还有{break_in}分钟。"
      skip_noted:
        - 已跳过休息。{repeat_minutes}分钟后会再次提醒。
        - 休息已结束。下次在{break_in}分钟后。
      leave_noted: 好的。离开{duration(min(break_minutes, gap_minutes))}就算一次休息。
      rest_noted: 好的。下次休息在{break_in}分钟后。
      complete: 休息结束。准备好了就继续。
      check_in: "[TOUCH GRASS] 这次会话已经很长了。疲劳会增加错误并降低代码质量。不妨离开一会儿，好好休息。"
      ring_due: "{friendly}距上次休息：{duration(worked)}。"
      ring_over:
        - "{complete}等你处理：{waiting}。"
        - "{complete}"
      status_resting: 休息中
      status_over: 休息结束
      status_away: 空闲{floor(session.away_minutes)}分钟
      status_due: 该休息了
      status_coming: "{break_in}分钟后休息"
  guardrails:
    messages:
      repeated: 提示：最近{rumination_window_minutes}分钟内有{times_asked}个类似的问题。输入“guardrails off”可关闭此类提示。
      only_agrees: 提示：这条回复只有称赞或附和，没有给出理由或缺点。输入“guardrails off”可关闭此类提示。
      now_off: 本次会话已关闭此类提示。输入“guardrails on”可恢复。
      now_on: 此类提示已开启。
  states:
    phrases:
      more: *more
      courtesy: *courtesy

reading:
  wording:
    more: 输入“更多”查看其余内容。
    not_shown: 未显示：{things}
    joiner: 、
    items: ["另外{count}项"]
    steps: ["其余{count}步"]
    rows: ["另外{count}行"]
    parts: ["另外{count}节"]
    paragraphs: ["另外{count}段"]
    lists: ["{count}项的列表"]
    other_lists: ["{count}个列表"]
    tables: ["{count}个表格"]
    code_lines: ["{count}行代码"]
    formulas: ["{count}个公式"]
    text_in_fold: 所需全文见完整回复
    code_whole: "{count}行代码见完整回复"
    longer: 以下是较长回复的一部分
    from_reply: 摘自完整回复
  prompts:
    calculate: [(多少|计算|求解|概率)]
    compose: [(写|创作|编)]
    piece: [(诗|小说|歌词|故事|文章|邮件)]
    translate: [翻译]
    program: [(代码|函数|程序|脚本)]
    hearsay: [(听说|据说|真的吗|是这样吗|妈说|爸说|^他说|^她说|卖家说|专家说|人家说|邻居说|朋友说|同事说)]
    own_case: [(我是|我的|我有|我在)]
  cues:
    interjection: [^(当然|好的|当然可以)$]
    preamble: [(让我们|我们来)]
    closer: [(希望这|希望以上|如有)]
    wrap_up: [^(以上|通过以上|通过这些|这种方式)]
    verdict: [^(是的|不是)]
    answer: [^(答案|结论)]
    summary: [^(总之|总体来说|综上)]
    consequence: [^(因此|所以)]
    counterexample: [^错误示例$]
    hearsay: [(说法|流传|声称|谣言)]
    depends: [(取决于|主要看|要看|有所不同)]
    objection: [^(但是|不过)]
    correction: [^(实际上|其实)]
    retraction: [(^更正|我算错了)]
    dangling: [^(这|它|该)]
    continues: [^(但是|然而|例如)]
    request: [(需要我|要我|是否需要|是否继续|你想|您想|你希望|您希望)]
    choosing: [(哪|还是)]
    option: [^方案 (#|a|b|c|d|one|two|three)]
    options: [方案]
    tests_pass: [测试通过]
    passing: [(成功|通)]
    salutation: [^(尊敬的|亲爱的)]
    addressed: [(你|您)]
  signs:
    person: [(你|您)]
    negation: [(不要|不能|不会|无法|没有)]
    extent: [(只有|只能|任何|即使)]
    reason: [(但|否则|因为|所以|如果)]
    order: [(之前|一旦|之后|明天)]
    note: [^(注意|请注意|请确保)]
    modal: [(必须|需要|可能|务必)]
    loss: [(失效|作废|清除|删除|丢失|注销|冻结|到期|过期|致命|中毒|过敏|罚款|违约金)]
    cost: [(扣除|扣款|扣费|补缴|欠费|不予退)]
    deadline: [(截止|期限|日前|最后一天)]
  alarms:
    warning:
      - (警告|无法恢复|不可逆|请先备份|立即就医|有毒|不要混合|不可超过)
      - (^注意$|^重要$|永久删除|会删除所有|将删除所有|会覆盖|数据丢失|无法撤销|切勿|千万不要)
    caveat: [(未验证|未测试|无法验证)]
    action: [(需要先安装|请先安装)]
    failure: [(误删|仍然失败|测试失败|部署失败|支付失败|付款失败|已被取消|被拒绝)]
    awaits: [(请确认是否|请告诉我你选|请选择一个)]
  words:
    lead_ins: [(因此|所以|总之|总体来说|好的|当然)]
