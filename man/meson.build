install_man(
  'hudiplan.1',
  'hudiplan.3',
  'hudiplan-capability.5',
  'hudiplan-plan.5',
  'hudiplan-workload.5',
  'hudiplan.7',
)
