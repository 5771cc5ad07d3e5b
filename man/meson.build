install_man(
  'hudiplan.1',
)
