about:
  en: One member makes the change, and another tries to break it.
  zh-CN: 一名成员完成改动，另一名成员设法找出它的问题。

members:
  - { name: engineer, role: engineer }
  - { name: qa, role: qa, tools: [read, glob, grep, bash] }

tasks:
  # With no inScope or verify, the captain reads the repository and fills them in.
  - id: implement
    title: { en: Make the change, zh-CN: 完成改动 }
    kind: implementation
    role: engineer
    objective: { en: Do what the goal asks., zh-CN: 实现目标的要求。 }
    acceptance:
      en: [Every part of the goal works, A test fails without the change and passes with it]
      zh-CN: [目标的每一部分都可用, 有测试在改动前失败、改动后通过]
  - id: verify
    title: { en: Verify the change, zh-CN: 验证改动 }
    kind: verification
    role: qa
    reviews: implement
    objective: { en: Find where the change falls short of the goal., zh-CN: 找出改动未达到目标的地方。 }
    acceptance:
      en: [Each criterion was tried, Bad input was tried, Nothing that worked before is broken]
      zh-CN: [逐条验证了验收标准, 验证了错误输入, 原有功能没有被破坏]
