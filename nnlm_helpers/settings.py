class Settings: N=4; V=2000
