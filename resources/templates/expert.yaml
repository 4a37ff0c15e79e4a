about:
  en: Specialists specify, design, build, review and test. You approve the design.
  zh-CN: 由各角色专家依次完成规格、设计（经你批准）、编码、评审和测试。

members:
  - { name: pm, role: pm, effort: high, tools: &reading [read, glob, grep] }
  - { name: researcher, role: researcher, effort: low, tools: [read, glob, grep, bash, web_search] }
  - { name: architect, role: architect, effort: high, tools: *reading }
  - { name: ui, role: ui, effort: low, tools: [read, glob, grep, read_image] }
  - { name: dba, role: dba, effort: high, tools: &running [read, glob, grep, bash] }
  - { name: sec, role: sec, effort: high, tools: *reading }
  - { name: backend, role: backend, effort: high, tools: &building [read, glob, grep, bash, write, edit] }
  - { name: frontend, role: frontend, effort: high, tools: [read, glob, grep, bash, write, edit, read_image] }
  - { name: reviewer, role: reviewer, effort: high, tools: *reading }
  - { name: qa, role: qa, effort: high, tools: *running }
  - { name: devops, role: devops, effort: low, tools: *building }
  - { name: docs, role: docs, effort: low, tools: *reading }

# The design adds the tasks of the phase that follows the approval.
phases: [clarify, research, design, spec-review, approval, implement, review, test, deliver]

tasks:
  - id: clarify
    title: { en: Write the specification, zh-CN: 编写规格 }
    kind: requirements
    role: pm
    phase: clarify
    artifacts: SPEC.md
    objective: { en: Say exactly what is wanted and what must be refused., zh-CN: 写清要做什么，以及必须拒绝什么。 }
    acceptance:
      en: [Each criterion can be tested, Each boundary has its expected rejection, Assumptions are marked]
      zh-CN: [每条验收标准都可测试, 每条边界都有期望拒绝, 假设都已标明]
  - id: research
    title: { en: Study the code, zh-CN: 调研代码 }
    role: researcher
    phase: research
    dependsOn: clarify
    artifacts: RESEARCH.md
    objective:
      { en: Find out what the work must touch and must not break., zh-CN: 查明这项工作涉及什么、不能破坏什么。 }
    acceptance:
      en: [The files and their callers are named, The commands that build and test are named]
      zh-CN: [列出相关文件及其调用方, 列出构建和测试命令]
  - id: interface
    title: { en: Design the interface, zh-CN: 设计界面 }
    role: ui
    phase: design
    dependsOn: research
    artifacts: UI.md
    objective: { en: Describe what the user sees and does., zh-CN: 描述用户看到什么、如何操作。 }
    acceptance:
      en: ['Each screen has its empty, busy and failed states', Each action has a keyboard route]
      zh-CN: [每个界面都有空、加载中和失败状态, 每个操作都能用键盘完成]
  - id: data
    title: { en: Design the data, zh-CN: 设计数据 }
    role: dba
    phase: design
    dependsOn: research
    artifacts: DATA.md
    objective: { en: Describe what is stored and how existing data moves., zh-CN: 描述存储什么，以及现有数据如何迁移。 }
    acceptance:
      en: [Each invariant has a constraint that enforces it, Each migration has a way back]
      zh-CN: [每条不变量都有约束来保证, 每次迁移都能回退]
  - id: design
    title: { en: Design the solution, zh-CN: 设计方案 }
    kind: plan
    role: architect
    phase: design
    dependsOn: [interface, data]
    artifacts: PLAN.md
    objective: { en: Decide how it is built and cut the work into tasks., zh-CN: 确定实现方式，并把工作拆成任务。 }
    acceptance:
      en: [Interfaces between tasks are exact, Each constraint of SPEC.md is covered by a task]
      zh-CN: [任务之间的接口定义明确, SPEC.md 的每条约束都有任务覆盖]
  - id: spec-review
    title: { en: Review the specification and design, zh-CN: 评审规格与设计 }
    kind: review
    role: reviewer
    phase: spec-review
    reviews: [clarify, design]
    artifacts: REVIEW-SPEC.md
    objective: { en: Find gaps and contradictions before any code is written., zh-CN: 在编码之前找出遗漏和矛盾。 }
    acceptance:
      en: [The design meets each criterion and boundary, Each finding names its document as the file]
      zh-CN: [设计满足每条验收标准和边界, 每个问题都在 file 中注明所属文档]
  - id: security
    title: { en: Review the design's security, zh-CN: 评审设计的安全性 }
    kind: review
    role: sec
    phase: spec-review
    reviews: [clarify, design]
    artifacts: SECURITY.md
    objective: { en: Find how the design could be abused., zh-CN: 找出设计可能被滥用的方式。 }
    acceptance:
      en: [Each entry point says who may use it, Each finding names its document as the file]
      zh-CN: [每个入口都写明谁可以使用, 每个问题都在 file 中注明所属文档]
  - id: approval
    title: { en: Approve the design, zh-CN: 批准设计 }
    kind: approval
    phase: approval
    dependsOn: [spec-review, security]
  # Behind the approval, whoever reviews the design judges the tasks that it has added.
  - id: review
    title: { en: Review the code, zh-CN: 评审代码 }
    kind: review
    role: reviewer
    phase: review
    dependsOn: approval
    reviews: design
    artifacts: REVIEW.md
    objective: { en: Find defects in the code., zh-CN: 找出代码中的缺陷。 }
    acceptance:
      en: [The code does what SPEC.md and PLAN.md say, No high or blocker finding is left]
      zh-CN: [代码符合 SPEC.md 和 PLAN.md, 没有遗留高危或阻断问题]
  - id: test
    title: { en: Test against the specification, zh-CN: 按规格测试 }
    kind: verification
    role: qa
    phase: test
    dependsOn: [approval, review]
    reviews: design
    artifacts: TEST.md
    objective: { en: Run the result and hold it to SPEC.md., zh-CN: 运行成果，并对照 SPEC.md 检验。 }
    acceptance:
      en: [Each criterion was run, Each boundary was crossed and gave its expected rejection]
      zh-CN: [每条验收标准都实际运行过, 每条边界都试过并得到期望拒绝]
  - id: release
    title: { en: Plan the release, zh-CN: 制定发布方案 }
    role: devops
    phase: deliver
    dependsOn: test
    artifacts: RELEASE.md
    objective: { en: Say how to ship it and how to take it back., zh-CN: 说明如何发布、如何回滚。 }
    acceptance:
      en: [The steps are commands in order, New configuration is listed]
      zh-CN: [步骤是按顺序排列的命令, 列出新增的配置]
  - id: manual
    title: { en: Write the manual, zh-CN: 编写使用说明 }
    role: docs
    phase: deliver
    dependsOn: test
    artifacts: DOCS.md
    objective: { en: Tell a new user how to use it., zh-CN: 告诉新用户如何使用。 }
    acceptance:
      en: [It starts with an example, Its limits are stated]
      zh-CN: [以示例开头, 写明限制]
  - id: summary
    title: { en: Sum up, zh-CN: 总结 }
    role: pm
    phase: deliver
    dependsOn: [release, manual]
    artifacts: [SUMMARY.md, RETRO.md]
    objective: { en: Tell the person what they are getting., zh-CN: 告诉用户这次交付了什么。 }
    acceptance:
      en:
        - SUMMARY.md says what is done, how that was checked, and what is still open
        - RETRO.md says what caused rework, and what to do differently
      zh-CN: [SUMMARY.md 写明完成了什么、如何验证、还有什么未解决, RETRO.md 写明返工的原因和下次的改进]

artifactRules:
  - name: SPEC.md
    sections:
      - { heading: [Boundaries, 边界], column: [Expected rejection, 期望拒绝, 预期拒绝] }
      - { heading: [Constraints, User constraints, 约束, 用户约束], covered: true }

# These roles' tasks cannot be left out.
standIns:
  pm: [architect]
  researcher: [architect, pm]
  architect: [pm]

tiers:
  quick:
    about: { en: Three roles and no independent review., zh-CN: 三个角色，没有独立评审。 }
    roles: [pm, backend, qa]
    skip: research
    quota: { tasks: 15, acceptance: 10 }
  standard:
    about: { en: Six roles and every phase., zh-CN: 六个角色，完整的阶段。 }
    roles: [pm, architect, backend, frontend, reviewer, qa]
    quota: { tasks: 40, acceptance: 30 }
  strict:
    about: { en: All twelve roles and a security review., zh-CN: 全部十二个角色，含安全评审。 }

profiles:
  delivery:
    about: { en: All twelve roles, zh-CN: 全部十二个角色 }
    roles: [pm, researcher, architect, ui, dba, sec, backend, frontend, reviewer, qa, devops, docs]
  refactor:
    about: { en: Code with no new interface, zh-CN: 只改代码，不做新界面 }
    roles: [pm, architect, backend, reviewer, qa]
  review:
    about: { en: A reviewed design and no code, zh-CN: 经过评审的设计，不写代码 }
    roles: [pm, researcher, architect, reviewer]
    artifactsOnly: true
  design:
    about: { en: A design and no code, zh-CN: 只做设计，不写代码 }
    roles: [pm, researcher, architect]
    artifactsOnly: true
  research:
    about: { en: Findings and no design, zh-CN: 只做调研，不做设计 }
    roles: [pm, researcher]
    skip: design
    artifactsOnly: true

# Each subject counts once. A final * stands for any ending.
risks:
  payment: [payment, billing, refund*, invoice, payout, 支付, 付款, 退款, 计费, 账单, 结算]
  access:
    [
      auth,
      oauth,
      authenticat*,
      authoriz*,
      authoris*,
      login,
      log in,
      sign in,
      sign-in,
      permission,
      登录,
      认证,
      鉴权,
      授权,
      权限,
    ]
  secrets: [secret, password, credential, api key, encrypt*, 密钥, 密码, 凭证, 加密]
  privacy: [privacy, personal data, gdpr, pii, 隐私, 个人信息, 脱敏]
  data: [migrat*, database, sql, 迁移, 数据库, 表结构]
  concurrency: [concurren*, race condition, deadlock, transaction, 并发, 竞态, 死锁, 事务]
  security: [security, vulnerab*, injection, xss, csrf, 安全, 漏洞, 注入]
  deletion: [delet*, purge, erase, 删除, 清空, 销毁]
  release: [release, deploy*, production, 发布, 上线, 部署]
  rewrite: [refactor*, rewrit*, 重构, 重写]
