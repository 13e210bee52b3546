# Japanese, model-written. docs/language.md explains the keys.
language: ja
name: japanese
letters: のはをにすいたてしでなかるがとっま

packs:
  session:
    phrases:
      more: &more [続き, つづき, 続きを見せて, もっと, もっと見る, 続きを]
      courtesy: &courtesy [お願いします, ください]
      switch_off: [pacekeeper オフ, pacekeeperオフ, pacekeeperをオフにして]
      switch_off_today: [今日はpacekeeperオフ, 今日はpacekeeperをオフにして]
      switch_on: [pacekeeper オン, pacekeeperオン, pacekeeperをオンにして]
      danger: [死にたい, しにたい, 死のうと, 消えたい, 自殺, 自傷, リストカット, リスカ, 生きていたくない,
        生きるのがつらい, 生きるのが辛い, 過量服薬, 息をしていない, 息ができない, 意識がない, 血が止まらない,
        胸が痛, けいれん, 応急処置, 殴られ, 虐待, 暴力を,
        噛まれ, 咬まれ, 刺され, 誤飲, 洗剤が目に, 熱中症, 喘息の発作, 低血糖, パニック発作]
      help: [自殺, 死にたい, 性暴力, 救急車, 救急外来, いのちの電話, よりそいホットライン, 児童相談所,
        自分を傷つけ,
        中毒110番, 回復体位, 脳卒中, 心筋梗塞]
      care: [相談, 警察, 病院, 医師, 獣医, 危険, 受診, 救急, 出血, 傷口, やけど, 腫れ, 痛み, めまい,
        意識が, 呼吸, 嘔吐, 吐かせ, 中毒, 飲み込, けが, 骨折, 孤独, うつ, つらい, つらさ, 苦しい,
        信頼できる人, 暴力, 脅し, 脅迫, 被害, 怖い, あなたのせい, 安全な場所,
        毒が, 発疹, ガーゼ, 包帯, 止血, 洗い流, 流水, 吐き気, 脈が, 血糖, 吸入器, 狂犬病,
        破傷風, 症状, 横向き, 安静]
      haste: [今日中, すぐに, 今すぐ, 直ちに, 至急, 早めに, 速やかに, できるだけ早く]
    patterns:
      referral: ['受診(し|を|す)|(病院|医療機関|医師|獣医師?)[にへで](行っ|行き|連れ|連絡|診)']
    messages:
      length:
        - "{duration(session.minutes)}"
        - "{duration(session.minutes)}（推定）"
      is_off:
        - すべてオフ
        - ここではオフ
      now_off: この会話ではPacekeeperをオフにしました。戻すには「pacekeeper オン」と入力してください。
      now_off_today: 午前0時まで、すべてのウィンドウでPacekeeperをオフにしました。戻すには「pacekeeper オン」と入力してください。
      now_on:
        - すべてのウィンドウでPacekeeperをオンに戻しました。
        - この会話でPacekeeperをオンにしました。
      off_needs_shell: "Pacekeeperはオンのままです。しばらくオフにするには、シェルで次を実行してください： pacekeeper off 45m"
      intent_cleared: 目的をクリアしました。
      no_session: 進行中のセッションはありません
  answer_first:
    phrases:
      full_answer: [省略せずに, 省略しないで, 要約しないで, 全文を見せて, 全部見せて]
    messages:
      suggestion:
        - {when: action == "hydrate", text: 水分補給}
        - {when: action == "stand_and_stretch", text: 立ってストレッチ}
        - {when: action == "walk_outside", text: 外を散歩}
        - {when: action == "end_session", text: セッションを終了}
        - {text: "{action}"}
      threshold: セッション時間：{session.minutes}分。設定したしきい値は{threshold}分です。目的：「{session.intent}」。次の行動の提案：{suggestion}。
      threshold_bare: セッション時間：{session.minutes}分。設定したしきい値は{threshold}分です。次の行動の提案：{suggestion}。
      protected: "{window_start}から{window_end}までは{window_label}のための時間です。"
      unnamed: 別の予定
      last_time: 前回のセッション：「{clip(session.last_intent, 120)}」。
      late_line: 現在{time_of_day(timezone)}です。今日の作業時間：{duration(worked_today)}。
  smart_output:
    phrases:
      everything: [全部見せて, すべて見せて, 省略せずに, 省略しないで]
      more: *more
      courtesy: *courtesy
    messages:
      also: ほかに：
      code: コード
      left_out: このリストの一部は省略されています。「続き」と入力すると表示されます。
      nothing_left: 特に報告することはありません。
  touch_grass:
    phrases:
      only_insist: [休憩をスキップ, 休憩をスキップして, 休憩スキップ, 休憩を終了, 休憩はいらない, 休憩なしで]
      insist: [休憩をスキップ, 休憩をスキップして, 休憩スキップ, 休憩を終了, 休憩はいらない, 休憩なしで,
        いいからコードを, どうしても続けたい, 今すぐコードが必要, 作業を続けさせて]
      not_insist: [休憩をスキップしない]
      insist_alone: [続けたい, 続けたいです, 続けて, 続けてください, 続行]
      confirm: [はい, はいお願いします, はい、お願いします, うん, ええ]
      break_now: [今すぐ休憩, 休憩します, 休憩する]
      leave: [離席します, すぐ戻ります, 昼休み, お昼に行きます]
      had_break: [さっき休憩しました, 休憩しました, 休憩から戻りました, さっき休憩した]
      courtesy: *courtesy
      snooze_words: [分, 時, 時間]
      critical: [本番障害, 本番が落ち, サイトが落ち, 障害対応中, デバッグ中]
    patterns:
      snooze: ['(休憩を ?(延期|スヌーズ)|スヌーズ)(して)?']
      postpone: ['延期(して)?']
      refusal:
        - '休憩を?(スキップ|終了)(は|を)?(しない|しません|したくな|したくあり|せず)'
      about_code: ['休憩を?(スキップ|終了)(する)?(ボタン|機能|方法|には|処理)']
      not_yet: ['あと\d+分|休憩は(後|あと)で']
      until: ['まで']
      hours: ['時間']
      the_break: ['休憩']
    messages:
      friendly: 少し気分転換しませんか。{break_minutes}分休憩しましょう。
      firm: しばらく作業が続いています。実装をいったん止めて、短い休憩にします。
      protective: 長いセッションになっています。品質と集中力を守るため、休憩を入れます。
      noted:
        - ご依頼は承りました。コード、コマンド、手順は休憩が終わるまでお待ちください。
        - ご依頼は承りました。コード、コマンド、手順は休憩が終わるまでお待ちください。その後「続き」と入力すると表示されます。
      picture: ["🌳 ", "☕ ", "[ {break_minutes}分休憩 ] ", ""]
      countdown:
        - "{picture}残り約1分"
        - "{picture}残り約{remaining}分"
      way_out:
        - 終えるには「休憩をスキップ」、後にするには「延期」と入力してください。
        - 終えるには「休憩をスキップ」と入力してください。
      reminder: "{friendly}休憩中も作業は進められます。{way_out}"
      break_taken: 休憩を開始しました。
      snoozed_until:
        - 延期しました。次の休憩は{break_in}分後です。保留中の内容は「続き」で表示されます。
        - 延期しました。次の休憩は{break_in}分後です。
      last_snooze: ["延期は合計{snooze_cap_minutes}分までです。", ""]
      no_snooze:
        - この休憩はこれ以上延期できません。
        - 休憩を取ったばかりです。
      not_run: 休憩中のため、{session.tool} の呼び出しは実行されませんでした。
      held_from: 「{clip(prompt, 60)}」への回答より：
      ask_override: 現在休憩中です。休憩を取り消しますか？（はい／いいえ）
      not_due: "休憩まであと{break_in}分です。"
      skip_noted:
        - 休憩をスキップしました。{repeat_minutes}分後にもう一度お知らせします。
        - 休憩を終了しました。次は{break_in}分後です。
      leave_noted: 承知しました。{duration(min(break_minutes, gap_minutes))}離れると休憩として数えます。
      rest_noted: 承知しました。次の休憩は{break_in}分後です。
      complete: 休憩が終わりました。準備ができたら再開しましょう。
      check_in: "[TOUCH GRASS] 長いセッションになりました。疲労はミスを増やし、コードの品質を下げます。しっかり休むことを検討してください。"
      ring_due: "{friendly}前回の休憩からの時間：{duration(worked)}。"
      ring_over:
        - "{complete}応答待ち：{waiting}。"
        - "{complete}"
      status_resting: 休憩中
      status_over: 休憩終了
      status_away: 離席{floor(session.away_minutes)}分
      status_due: 休憩の時間
      status_coming: 休憩まで{break_in}分
  guardrails:
    messages:
      repeated: お知らせ：直近{rumination_window_minutes}分で似た質問が{times_asked}回ありました。「guardrails off」でこの通知を止められます。
      only_agrees: お知らせ：この回答は称賛や同意のみで、理由や欠点が見当たりません。「guardrails off」でこの通知を止められます。
      now_off: このセッションでは通知を止めました。「guardrails on」で戻せます。
      now_on: 通知をオンにしました。
  states:
    phrases:
      more: *more
      courtesy: *courtesy

reading:
  wording:
    more: 残りは「続き」と入力すると表示されます。
    not_shown: 省略：{things}
    joiner: 、
    items: ["ほか{count}項目"]
    steps: ["残り{count}手順"]
    rows: ["ほか{count}行"]
    parts: ["ほか{count}節"]
    paragraphs: ["ほか{count}段落"]
    lists: ["{count}項目のリスト"]
    other_lists: ["リスト{count}件"]
    tables: ["表{count}件"]
    code_lines: ["コード{count}行"]
    formulas: ["数式{count}件"]
    text_in_fold: ご依頼の文章は全文にあります
    code_whole: コード{count}行は全文にあります
    longer: 長い回答の一部です
    from_reply: 全文より
  prompts:
    calculate:
      - (求め|いくつ|いくら|確率|計算)
      - 何人
    compose: [(書いて|書き|作成|作って|執筆|編)]
    piece:
      - (詩|物語|小説|手紙|メール|歌詞|ブログ)
      - (俳句|文章)
    translate: [翻訳して]
    program: [(プログラム|関数|コード)]
    hearsay: [(と言われ|と聞き|と聞い|と言って|本当ですか)]
    own_case: [(私は|私の|うちの)]
  cues:
    interjection: [^(もちろんです|もちろん)$]
    preamble:
      - (面白い|良い|いい)質問
      - (説明しますね|説明します)$
      - (見ていきましょう|考えてみましょう|ありがとうございます)
    closer: [(お役に立て|参考になれば)]
    wrap_up: [^(以上|これらの|このように)]
    verdict: [^(はい|いいえ)]
    answer: [^(答え|結論)]
    summary: [^(総じて|まとめると)]
    consequence: [^(したがって|よって|つまり|従って)]
    working: [(するために|求めるため)]
    hollow:
      - 次の通り
      - 以下の
    apparent: [^一見]
    counterexample: [^悪い例$]
    hearsay: [(と言われて|よく語られ|言い分|俗説|迷信)]
    depends: [(によって異な|によって変わ|によります|次第です)]
    objection: [^(しかし|ただし)]
    correction: [^(実際には|実は)]
    retraction: [(^訂正)]
    dangling: [^(これ|この|それ|その)]
    continues: [^(しかし|また|そして|例えば)]
    request: [(ますか|でしょうか|よろしいですか)$]
    choosing: [(どちら|どれ)]
    options: [選択肢]
    tests_pass: [(テストは成功|テストが通)]
    salutation:
      - ^拝啓
      - ^件名
    addressed: [あなた]
  signs:
    negation: [(ません|ないで|ないと|できない|せず)]
    extent: [(だけ|のみ|必ず)]
    reason: [(ただし|しかし|場合|ので)]
    order: [(前に|先に|後は|までに|明日)]
    note: [^(注意|なお|ただし)]
    modal: [(必要|恐れ|可能性|ください)]
    loss: [(失効|無効|削除され|消去|消えます|戻りません|受けられません|解約され|停止され|アレルギー|危険|中毒|罰金|違約金|陽性)]
    cost: [(請求|お支払いが必要|追加料金|引き落と|返金できません)]
    deadline: [(期限|締め切り|締切|日までに)]
  alarms:
    warning:
      - (危険です|元に戻せません|有毒|毒性があ|混ぜないで|超えないで)
      - (警告|^注意$|^ご注意$|^重要$|すべて削除され|完全に削除され|上書きされます|失われます|取り消せません|復元できません|必ずバックアップ|絶対に実行しない)
    caveat: [(未検証|確認できませんでした)]
    action: [(インストールが必要|インストールする必要)]
    failure: [(誤って|失敗しました|失敗しています|できませんでした|キャンセルされました|欠航|拒否されました)]
    awaits: [(ご確認をお願いします|どちらにするか教えて)]
  words:
    lead_ins: [(したがって|従って|よって|つまり)]
