about:
  en: Research first, then the change, then an independent review.
  zh-CN: 先调研，再改动，最后独立评审。

members:
  - { name: researcher, role: researcher, tools: [read, glob, grep, bash, web_search] }
  - { name: engineer, role: engineer }
  - { name: reviewer, role: reviewer }

tasks:
  - id: research
    title: { en: Study the code, zh-CN: 调研代码 }
    role: researcher
    artifacts: RESEARCH.md
    objective: { en: Find out what the change must touch and must not break., zh-CN: 查明改动涉及什么、不能破坏什么。 }
    acceptance:
      en: [The files and their callers are named, One approach is recommended with its risks]
      zh-CN: [列出相关文件及其调用方, 推荐一种做法并说明风险]
  # With no inScope or verify, the captain reads the repository and fills them in.
  - id: implement
    title: { en: Make the change, zh-CN: 完成改动 }
    kind: implementation
    role: engineer
    dependsOn: research
    objective: { en: Do what the goal asks., zh-CN: 实现目标的要求。 }
    acceptance:
      en: [Every part of the goal works, The risks in RESEARCH.md are dealt with, New behaviour has tests]
      zh-CN: [目标的每一部分都可用, 处理了 RESEARCH.md 中的风险, 新行为都有测试]
  - id: review
    title: { en: Review the change, zh-CN: 评审改动 }
    kind: review
    role: reviewer
    reviews: implement
    objective: { en: Find defects in the change., zh-CN: 找出改动中的缺陷。 }
    acceptance:
      en: [It meets its contract, No high or blocker finding is left]
      zh-CN: [符合任务约定, 没有遗留高危或阻断问题]
